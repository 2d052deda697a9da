"""Which files are learned from, how often, and which rows are kept for measuring."""

import math
import random
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

import lines
import sentences
from augment import Augmenter
from loosen import about_one, loosen, people, reword
from network import DEVICE, student_reader, teacher_reader
from sentences import Sentence

OURS = Path(__file__).resolve().parent.parent


class Copies(NamedTuple):
    """How many changed copies of a file go where."""

    labelled: int  # learned from their labels
    kept: float  # lessons in which the labels bind the teacher
    reworded: int  # lessons with other words of direction, whose sentiments the teacher decides


PEOPLE, HEADLINES = "newsmtsc/train.jsonl", "finance-tweets/train.jsonl"
FILES = {
    "finentity/train.jsonl": Copies(12, 3, 2),
    "sentfin/train.jsonl": Copies(6, 2, 2),
    "stories/train.jsonl": Copies(4, 1, 0),
    "ner/wikigold/train.jsonl": Copies(2, 1, 0),
    "data/sentences.jsonl": Copies(5, 1, 2),
    "data/stories.jsonl": Copies(5, 1, 1),
    "data/wikinews.jsonl": Copies(4, 1, 0),
    PEOPLE: Copies(1, 0.3, 0),
    HEADLINES: Copies(5, 1, 1),
    "text/wikinews-business/all.jsonl.gz": Copies(0, 0.4, 0),
    "text/sec-earnings-releases/all.jsonl.gz": Copies(0, 0.3, 0),
}
DEV = ["finentity/dev.jsonl", "sentfin/dev.jsonl"]


class Tensors(NamedTuple):
    """Lines, as the teacher, the student and the lattice read them."""

    teacher: Tensor
    student: Tensor
    opens: Tensor
    labels: Tensor


class Corpus:
    def __init__(self, tenor: str, data: Path, exported: Path) -> None:
        paths = {file: (OURS if file.startswith("data/") else data / "open") / file for file in [*FILES, *DEV]}
        if not exported.exists():
            subprocess.run([tenor, "train", "--export", "--data-dir", data, "-o", exported, *paths.values()], check=True)
        full_name = {f"{path.parent.name}/{path.name}": file for file, path in paths.items()}
        read = [(full_name[sentence.file], sentence) for sentence in sentences.read(exported)]
        labelled = {sentence.story for file, sentence in read if file not in DEV and FILES[file].labelled}
        self.learned: dict[str, list[Sentence]] = defaultdict(list)
        self.measured: dict[str, list[Sentence]] = defaultdict(list)
        seen = set()
        for file, s in read:
            if file.startswith("text/"):
                if s.story not in labelled and len(s.words) > 3:
                    self.learned[file].append(s)
            elif file not in DEV and not s.held_out:
                self.learned[file].append(s)
            elif file not in (PEOPLE, HEADLINES) and (key := (s.story, *map(str.lower, s.words))) not in seen:
                seen.add(key)  # and so leave out its copy in other capitals
                self.measured[file].append(s)
        self.sure = self.learned | {
            PEOPLE: list(people(self.learned[PEOPLE])),
            HEADLINES: list(about_one(self.learned[HEADLINES])),
        }
        self.learned[HEADLINES] = [s for s in map(loosen, self.learned[HEADLINES]) if len(s.words) > 3]
        self.augment = Augmenter(s for file, copies in FILES.items() if copies.labelled for s in self.sure[file])

    def copies(self, use: str, shard: int) -> Iterator[Sentence]:
        """One of SHARDS shares of the copies for a field of Copies."""
        rng = random.Random(f"{use} {shard}")
        for file, copies in FILES.items():
            source, times = (self.sure if use == "labelled" or file == PEOPLE else self.learned)[file], getattr(copies, use)
            for s in (source * math.ceil(times))[shard : round(times * len(source)) : SHARDS]:
                changed = self.augment(s, rng) if copies.labelled else self.augment.forget(s, rng)
                if use != "reworded":
                    yield changed
                elif (other := reword(changed, rng)).words != changed.words:
                    yield other

    def tensors(self, use: str) -> Tensors:
        with get_context("fork").Pool(initializer=_adopt, initargs=(self,)) as pool:
            shards = pool.starmap(_shard, [(use, i) for i in range(SHARDS)], 1)
        return Tensors(*(torch.from_numpy(np.concatenate(arrays)).to(DEVICE) for arrays in zip(*shards, strict=True)))


SHARDS = 61
_corpus: Corpus


def _adopt(corpus: Corpus) -> None:
    global _corpus  # a forked worker gets it without a copy
    _corpus = corpus


def _shard(use: str, shard: int) -> tuple[NDArray[np.generic], ...]:
    readers = teacher_reader(), student_reader()
    shuffled = list(_corpus.copies(use, shard))
    random.Random(shard).shuffle(shuffled)
    packed = list(lines.pack(shuffled, *readers))
    return (*(reader.inputs(packed) for reader in readers), *lines.words(packed))
