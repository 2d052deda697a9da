"""The teachers, and their lessons: lines with how often the teachers expect each score to be used."""

from itertools import cycle
from typing import NamedTuple

import torch
from torch import Tensor

from corpus import Corpus
from fit import Schedule, fit, labelled, log
from lattice import Lattice
from network import DEVICE, Panel, Teacher
from rewrite import Rewriter

SCHEDULE = Schedule(steps=1700, lines=16, rate=2.5e-5, head_rate=5e-4)
TEMPERATURE = 1.3  # softer than the teachers' own scores, so that their second choices show
BATCH = 256


class Lessons(NamedTuple):
    inputs: Tensor
    opens: Tensor
    expected: Tensor


def train_panel(corpus: Corpus, teachers: int) -> Panel:
    return Panel([_train_teacher(corpus, seed) for seed in range(teachers)]).eval()


def _train_teacher(corpus: Corpus, seed: int) -> Teacher:
    lines, teacher = corpus.tensors("labelled", seed), Teacher().to(DEVICE)
    log.info("teacher %d learns from %d lines", seed + 1, len(lines.opens))
    fit(teacher, lines.teacher, lines.opens, labelled(lines.opens, lines.labels), SCHEDULE)
    teacher.encoder.bfloat16()
    teacher.embeddings.bfloat16()
    return teacher


@torch.no_grad()
def teach(panel: Panel, corpus: Corpus) -> Lessons:
    """The teachers take batches in turn: a student averages them much as the panel would, for less work."""
    lattice, rewrite, turns, parts = Lattice().to(DEVICE), Rewriter(), cycle(panel.teachers), []
    for use in ("kept", "rewritten"):
        lines = corpus.tensors(use)
        log.info("teaching %d %s lines", len(lines.opens), use)
        for teacher, student, opens, labels in zip(*(tensor.split(BATCH) for tensor in lines), strict=True):
            if use == "rewritten":
                rewrite(teacher, student)
            expected = lattice.expect(next(turns)(teacher) / TEMPERATURE, opens, labels if use == "kept" else None)
            parts.append((student, opens, expected.half()))
    return Lessons(*map(torch.cat, zip(*parts, strict=True)))
