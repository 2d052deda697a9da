"""The teacher's lessons: lines, with how often it expects each score to be used."""

from typing import NamedTuple

import torch
from torch import Tensor

from corpus import Corpus
from fit import log
from lattice import Lattice
from network import DEVICE, Teacher

TEMPERATURE = 1.3  # softer than the teacher's own scores, so that its second choices show
BATCH = 8


class Lessons(NamedTuple):
    inputs: Tensor
    opens: Tensor
    expected: Tensor


@torch.no_grad()
def teach(teacher: Teacher, corpus: Corpus) -> Lessons:
    teacher.eval()
    lattice, parts = Lattice().to(DEVICE), []
    for use in ("kept", "reworded"):
        lines = corpus.tensors(use)
        log.info("teaching %d %s lines", len(lines.opens), use)
        for own, student, opens, labels in zip(*(tensor.split(BATCH) for tensor in lines), strict=True):
            parts.append((student, opens, lattice.expect(teacher(own) / TEMPERATURE, opens, labels).half()))
    return Lessons(*map(torch.cat, zip(*parts, strict=True)))
