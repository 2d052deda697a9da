"""Sentences as tensors. A line holds several, each blind to the others, so that little is padding."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import lattice
from sentences import Sentence

WIDTH = 128  # the pieces in a line, and the room for words
# What a network reads. FIRST is about the nth word of a line: where its first piece is. The rest are about the nth piece.
ID, FORM, MARK, PLACE, SENTENCE, FIRST = range(6)

Line = list[Sentence]


@dataclass(frozen=True)
class Reader:
    """One network's view of text."""

    start: int
    end: int
    read: Callable[[str, bool], tuple[list[int], int]]  # a word's pieces and its form, given whether it is joined

    def size(self, sentence: Sentence) -> int:
        return 2 + sum(len(ids) for ids, _ in map(self.read, sentence.words, sentence.joined))

    def inputs(self, lines: list[Line]) -> NDArray[np.int32]:
        inputs = np.zeros((len(lines), WIDTH, FIRST + 1), np.int32)
        for line, out in zip(lines, inputs, strict=True):
            firsts: list[int] = []
            at = 0
            for number, sentence in enumerate(line, 1):
                passage = [(self.start, 0, 0)]
                for (ids, form), mark in zip(map(self.read, sentence.words, sentence.joined), sentence.marks, strict=True):
                    firsts.append(at + len(passage))
                    passage += [(piece, form, mark) for piece in ids]
                passage.append((self.end, 0, 0))
                part = out[at : at + len(passage)]
                part[:, :PLACE], part[:, PLACE], part[:, SENTENCE] = passage, range(len(passage)), number
                at += len(passage)
            out[: len(firsts), FIRST] = firsts
        return inputs


class Words(NamedTuple):
    """What the lattice reads of some lines. Each spare place is a sentence of its own."""

    opens: NDArray[np.bool_]
    labels: NDArray[np.int32]


def words(lines: list[Line]) -> Words:
    out = Words(np.ones((len(lines), WIDTH), bool), np.full((len(lines), WIDTH, 3), lattice.ANY, np.int32))
    for i, line in enumerate(lines):
        at = 0
        for sentence in line:
            end = at + len(sentence.words)
            out.opens[i, at + 1 : end], out.labels[i, at:end] = False, sentence.labels
            at = end
    return out


def pack(sentences: Iterable[Sentence], *readers: Reader) -> Iterator[Line]:
    """Fills lines that fit every reader, roughly in order. A sentence too long for one is left out."""
    lines: list[tuple[int, Line]] = []
    for sentence in sentences:
        size = max(reader.size(sentence) for reader in readers)
        if size > WIDTH:
            continue
        lines.sort(key=lambda line: -line[0])
        fits = next((i for i, (used, _) in enumerate(lines) if used + size <= WIDTH), None)
        used, line = (0, []) if fits is None else lines.pop(fits)
        lines.append((used + size, [*line, sentence]))
        if len(lines) > 12:
            yield lines.pop(0)[1]
    yield from (line for _, line in lines)
