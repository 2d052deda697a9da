"""Trains the encoder. A stopped run goes on from its checkpoints."""

import argparse
import logging
from pathlib import Path
from typing import NamedTuple

import torch

import export
import measure
import skip
from corpus import Corpus
from fit import Schedule, fit, labelled, log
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
UNTAUGHT = Schedule(steps=5200, lines=8, rate=2e-4, head_rate=1e-3)


def report(name: str, network: Network | Panel, corpus: Corpus) -> None:
    for file, held in corpus.measured.items():
        log.info("%s on %s: %s", name, file, measure.figures(network, held))


def finish(student: Student, corpus: Corpus, saved: Path) -> None:
    export.write(student, saved.with_suffix(".bin"))
    export.write_expected(student, corpus.measured["data/sentences.jsonl"][:30], saved.with_suffix(".jsonl"))
    report(saved.stem, student, corpus)


def learn_labels(student: Student, corpus: Corpus, work: Path) -> None:
    lines, saved = corpus.tensors("labelled"), work / "untaught.pt"
    log.info("the student learns from %d lines", len(lines.opens))
    fit(student, lines.student, lines.opens, labelled(lines.opens, lines.labels), UNTAUGHT, saved)
    finish(student, corpus, saved)


def learn_lessons(student: Student, corpus: Corpus, work: Path, teachers: int) -> None:
    if not (work / "lessons.pt").exists():
        panel = train_panel(corpus, teachers)
        report("teachers", panel, corpus)
        torch.save(tuple(teach(panel, corpus)), work / "lessons.pt")
    lessons = Lessons(*torch.load(work / "lessons.pt"))
    for layers, inner, schedule in SIZES:
        saved = work / f"{len(layers)}x{inner}.pt"
        shrink(student, layers, inner, lessons.inputs[:256])
        log.info("student %s learns from %d lines", saved.stem, len(lessons.opens))
        fit(student, lessons.inputs, lessons.opens, lambda _, at: lessons.expected[at], schedule, saved)
        finish(student, corpus, saved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds open/")
    parser.add_argument("--work", type=Path, required=True, help="a folder for checkpoints and the results")
    parser.add_argument("--teachers", type=int, default=0, help="how many to train and learn from, which needs a GPU")
    parser.add_argument("--tenor", default="tenor", help="the tenor command")
    args = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    log.setLevel(logging.INFO)
    torch.manual_seed(0)
    args.work.mkdir(parents=True, exist_ok=True)

    corpus = Corpus(args.tenor, args.data, args.work / "sentences.jsonl")
    student = Student(len(SIZES[0].layers)).to(DEVICE)
    if args.teachers:
        learn_lessons(student, corpus, args.work, args.teachers)
    else:
        learn_labels(student, corpus, args.work)
    stories = "stories/train.jsonl"
    log.info("skipping: %s", skip.figures(student, corpus.learned[stories], corpus.measured[stories]))


if __name__ == "__main__":
    main()
