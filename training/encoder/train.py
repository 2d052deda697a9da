"""Trains the encoder: teachers, their lessons, then ever smaller students. A stopped run goes on from the last stage that it saved."""

import argparse
import logging
from pathlib import Path
from typing import NamedTuple

import torch

import export
import measure
import skip
from corpus import Corpus
from fit import Schedule, fit, log
from network import DEVICE, Network, Panel, Student
from shrink import shrink
from teach import Lessons, teach, train_panel


class Size(NamedTuple):
    layers: list[int]  # which of the last student's
    inner: int
    schedule: Schedule


SIZES = [
    Size([0, 1, 2, 3, 4, 5], 1536, Schedule(steps=10000, lines=128, rate=4e-4, head_rate=1e-3)),
    Size([0, 1, 3, 5], 768, Schedule(steps=17000, lines=128, rate=4e-4, head_rate=4e-4)),
]


def report(name: str, network: Network | Panel, corpus: Corpus) -> None:
    for file, held in corpus.measured.items():
        log.info("%s on %s: %s", name, file, measure.figures(network, held))


def load_lessons(corpus: Corpus, saved: Path) -> Lessons:
    if not saved.exists():
        panel = train_panel(corpus)
        report("teachers", panel, corpus)
        torch.save(tuple(teach(panel, corpus)), saved)
    return Lessons(*torch.load(saved))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds open/")
    parser.add_argument("--work", type=Path, required=True, help="a folder for checkpoints and the results")
    parser.add_argument("--tenor", default="tenor", help="the tenor command")
    args = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    log.setLevel(logging.INFO)
    torch.manual_seed(0)
    args.work.mkdir(parents=True, exist_ok=True)

    corpus = Corpus(args.tenor, args.data, args.work / "sentences.jsonl")
    lessons = load_lessons(corpus, args.work / "lessons.pt")
    student = Student(len(SIZES[0].layers)).to(DEVICE)
    for layers, inner, schedule in SIZES:
        name = f"{len(layers)}x{inner}"
        saved = args.work / f"{name}.pt"
        shrink(student, layers, inner, lessons.inputs[:256])
        if not saved.exists():
            log.info("student %s learns from %d lines", name, len(lessons.opens))
            fit(student, lessons.inputs, lessons.opens, lambda _, at: lessons.expected[at], schedule)
            torch.save(student.state_dict(), saved)
        student.load_state_dict(torch.load(saved))
        export.write(student, saved.with_suffix(".bin"))
        export.write_expected(student, corpus.measured["data/sentences.jsonl"][:30], saved.with_suffix(".jsonl"))
        report(name, student, corpus)
    stories = "stories/train.jsonl"
    log.info("skipping: %s", skip.figures(student, corpus.learned[stories], corpus.measured[stories]))


if __name__ == "__main__":
    main()
