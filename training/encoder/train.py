"""Trains the encoder: on labels, and then on a teacher's lessons. A stopped run goes on from its checkpoints."""

import argparse
import logging
from pathlib import Path

import torch

import export
import measure
import skip
from corpus import Corpus
from fit import Schedule, fit, labelled, log
from network import DEVICE, Network, Student, Teacher
from teach import Lessons, teach

UNTAUGHT = Schedule(steps=5200, lines=8, rate=2e-4, head_rate=1e-3)
TEACHER = Schedule(steps=1440, lines=6, rate=6e-5, head_rate=1e-3)
TAUGHT = Schedule(steps=3200, lines=8, rate=2e-4, head_rate=1e-3)


def report(name: str, network: Network, corpus: Corpus) -> None:
    for file, held in corpus.measured.items():
        log.info("%s on %s: %s", name, file, measure.figures(network, held))


def train(corpus: Corpus, work: Path) -> Student:
    student, lines = Student().to(DEVICE), corpus.tensors("labelled")
    labels = labelled(lines.opens, lines.labels)
    fit(student, lines.student, lines.opens, labels, UNTAUGHT, work / "untaught.pt")
    report("untaught", student, corpus)

    if not (work / "lessons.pt").exists():
        teacher = Teacher().to(DEVICE)
        fit(teacher, lines.teacher, lines.opens, labels, TEACHER, work / "teacher.pt")
        report("teacher", teacher, corpus)
        torch.save(tuple(teach(teacher, corpus)), work / "lessons.pt")
    lessons = Lessons(*torch.load(work / "lessons.pt"))
    fit(student, lessons.inputs, lessons.opens, lambda _, at: lessons.expected[at], TAUGHT, work / "taught.pt")
    report("taught", student, corpus)
    return student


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
    student = train(corpus, args.work)
    export.write(student, args.work / "encoder.bin")
    export.write_expected(student, corpus.measured["data/sentences.jsonl"][:30], args.work / "expected.jsonl")
    stories = "stories/train.jsonl"
    log.info("skipping: %s", skip.figures(student, corpus.learned[stories], corpus.measured[stories]))


if __name__ == "__main__":
    main()
