"""Sentences as `tenor train --export` writes them, with what their labels allow."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

import lattice
from lattice import Labels


@dataclass(frozen=True, eq=False)
class Sentence:
    file: str
    story: str
    held_out: bool
    words: list[str]
    joined: list[bool]  # no space comes before the word
    marks: list[int]  # how the word matches the company directory
    labels: Labels

    def names(self) -> list[slice]:
        """The names that the labels fix."""
        parts = lattice.flags(self.labels[:, lattice.STATES], len(lattice.PART)).reshape(-1, 7, 3).any(2)
        return lattice.spans(np.where(parts.sum(1) == 1, parts.argmax(1), lattice.BEFORE))

    def __getitem__(self, at: slice) -> Self:
        return replace(self, words=self.words[at], joined=self.joined[at], marks=self.marks[at], labels=self.labels[at])

    def __add__(self, other: Self) -> Self:
        return replace(
            self,
            words=self.words + other.words,
            joined=self.joined + other.joined,
            marks=self.marks + other.marks,
            labels=np.vstack([self.labels, other.labels]),
        )


def read(path: Path) -> Iterator[Sentence]:
    with path.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            labels = lattice.free(len(row["tokens"]))
            labels[:, lattice.STATES], labels[:, lattice.TYPES] = (row["allowed"], row["types"])
            if "tags" in row:
                labels[:, lattice.TAGS] = 1 << np.array(row["tags"])
            yield Sentence(row["file"], row["id"], row["held_out"], row["tokens"], row["joined"], row["marks"], labels)
