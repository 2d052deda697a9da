"""Sentences whose labels leave more open, for the teacher to decide."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

import lattice
from lattice import STATES, TAGS, TYPES, Integers
from sentences import Sentence

# Each line holds words that fit the same place in a sentence, and often reverse its news.
_DIRECTIONS = [line.split() for line in Path(__file__).with_name("directions.txt").read_text().splitlines()]
_ALTERNATIVES = {word: group for group in reversed(_DIRECTIONS) for word in group}
_PRONOUNS = {"I", "He", "She", "His", "Her", "Him", "My", "We", "They", "You"}


def reword(sentence: Sentence, rng: random.Random) -> Sentence:
    """A copy with other words of direction. Its names stay labelled, and its sentiments do not."""
    named = {i for name in sentence.names() for i in range(name.start, name.stop)}
    words = list(sentence.words)
    for i, word in enumerate(words):
        if i not in named and word.lower() in _ALTERNATIVES and rng.random() < 0.7:
            other = rng.choice(_ALTERNATIVES[word.lower()])
            words[i] = other.upper() if word.isupper() else other.title() if word.istitle() else other
    labels = sentence.labels.copy()
    labels[:, STATES], labels[:, TAGS] = _any_sentiment(labels[:, STATES]), lattice.ANY
    return replace(sentence, words=words, labels=labels)


def loosen(headline: Sentence) -> Sentence:
    """A headline's one label says little of each name in it, so it only rules out the opposite sign."""
    links = [i for i, word in enumerate(headline.words) if "://" in word]
    headline = headline[: min(links, default=None)]
    labels, neutral = (headline.labels.copy(), lattice.bits(lattice.SENTIMENT == lattice.NEUTRAL))
    states = labels[:, STATES]
    labels[:, STATES] = _any_sentiment(states) & np.where(states & ~neutral, states | neutral, lattice.ANY)
    return replace(headline, labels=labels)


def people(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Those of a set that labels some people, and gives no types, in which it labels only proper names."""
    for sentence in sentences:
        names, labels = sentence.names(), sentence.labels.copy()
        words = [word for name in names for word in sentence.words[name]]
        if words and all(word.istitle() and word.isalpha() and word not in _PRONOUNS for word in words):
            labels[:, TYPES] = lattice.ANY
            for name in names:
                labels[name, TYPES] = 1 << lattice.PERSON
            yield replace(sentence, labels=labels)


def _any_sentiment(states: Integers) -> Integers:
    parts = lattice.flags(states, len(lattice.PART)).reshape(-1, 7, 3).any(2)
    return np.array([lattice.bits(allowed) for allowed in parts.repeat(3, 1)], np.int64)
