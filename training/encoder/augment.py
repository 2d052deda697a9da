"""Changed copies of sentences, so that a network learns the news and not the name."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import lattice
from lattice import STATES, TAGS, TYPES
from sentences import Sentence

_JOINS = [", while", ", but", ", and", ", whereas", ", even as", ";", ", though"]


class Augmenter:
    """Changes that keep the labels true. Names and clauses come from the sentence's own file."""

    def __init__(self, labelled: Iterable[Sentence]) -> None:
        self.clauses: dict[str, list[Sentence]] = defaultdict(list)
        companies: dict[str, dict[str, Sentence]] = defaultdict(dict)
        for sentence in labelled:
            if _is_clause(sentence):
                self.clauses[sentence.file].append(sentence)
            for name in _companies(sentence):
                companies[sentence.file].setdefault(" ".join(sentence.words[name]).lower(), sentence[name])
        self.companies = {file: list(names.values()) for file, names in companies.items()}

    def __call__(self, sentence: Sentence, rng: random.Random) -> Sentence:
        if rng.random() < 0.12 and _is_clause(sentence):
            sentence = _splice(sentence, rng.choice(_JOINS), rng.choice(self.clauses[sentence.file]))
        if rng.random() < 0.35:
            sentence = self._swap_companies(sentence, rng)
        return self.forget(sentence, rng)

    @staticmethod
    def forget(sentence: Sentence, rng: random.Random) -> Sentence:
        """Now and then, as if the directory knew none of its names."""
        return replace(sentence, marks=[0] * len(sentence.words)) if rng.random() < 0.1 else sentence

    def _swap_companies(self, sentence: Sentence, rng: random.Random) -> Sentence:
        swaps: dict[str, Sentence] = defaultdict(lambda: rng.choice(self.companies[sentence.file]))
        for name in reversed(_companies(sentence)):
            old = sentence[name]
            sentence = sentence[: name.start] + _rename(old, swaps[old.words[0]]) + sentence[name.stop :]
        return sentence


def _companies(sentence: Sentence) -> list[slice]:
    """The names that are surely companies, even if the set gives no types."""

    def is_company(name: slice) -> bool:
        types = sentence.labels[name.start, TYPES]
        coded = any(word.startswith("<") and word[1:2].isalnum() for word in sentence.words[name.stop : name.stop + 1])
        return bool(types == 1 << lattice.COMPANY or types >> lattice.COMPANY & 1 and (coded or sentence.marks[name.start]))

    return list(filter(is_company, sentence.names()))


def _rename(old: Sentence, new: Sentence) -> Sentence:
    """One name's labels on another's words."""
    parts, first = lattice.name_parts(len(new.words)), [0] * len(new.words)
    labels = old.labels[first]
    labels[:, STATES] = labels[:, STATES] >> 3 * lattice.name_parts(len(old.words))[0] << 3 * parts
    if (old.labels[:, TAGS] != 1 << lattice.OUTSIDE).any():
        labels[:, TAGS] = lattice.ANY
    return replace(old, words=new.words, joined=old.joined[:1] + new.joined[1:], marks=new.marks, labels=labels)


def _is_clause(sentence: Sentence) -> bool:
    return 4 <= len(sentence.words) <= 28 and bool(sentence.names())


def _splice(first: Sentence, join: str, second: Sentence) -> Sentence:
    """Two pieces of news in one sentence, each of which keeps to its own names."""
    if first.words[-1] == "." and first.names()[-1].stop < len(first.words):
        first = first[:-1]
    words = join.split()
    labels = lattice.free(len(words))
    labels[:, STATES] = lattice.bits(~lattice.IN_NAME)
    if second.names()[0].start > 0 and second.words[0].istitle():
        second = replace(second, words=[second.words[0].lower(), *second.words[1:]])
    return (
        first
        + replace(first, words=words, joined=[True, False, False][: len(words)], marks=[0] * len(words), labels=labels)
        + second
    )
