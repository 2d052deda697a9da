"""Sentences whose labels are made to claim only what is sure, which leaves the rest for a network to decide."""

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
    headline = _without_links(headline)
    labels, neutral = (headline.labels.copy(), lattice.bits(lattice.SENTIMENT == lattice.NEUTRAL))
    states = labels[:, STATES]
    labels[:, STATES] = _any_sentiment(states) & np.where(states & ~neutral, states | neutral, lattice.ANY)
    return replace(headline, labels=labels)


def about_one(headlines: Iterable[Sentence]) -> Iterator[Sentence]:
    """Those with good or bad news that open with their one sure match in the directory, which takes their label."""
    for headline in map(_without_links, headlines):
        # As in mentions.Marks: a mark counts parts within classes, and the odd classes are ambiguous.
        classes, parts = np.divmod(np.array(headline.marks, np.int64) - 1, 4)
        name = np.flatnonzero((classes >= 0) & (classes % 2 == 0))
        if len(headline.words) < 4 or not np.array_equal(parts[name] + lattice.SINGLE, lattice.name_parts(len(name))):
            continue
        labels = headline.labels.copy()
        sentiment = lattice.SENTIMENT[lattice.flags(labels[:1, STATES], len(lattice.PART))[0]][0]
        if sentiment != lattice.NEUTRAL and not any(map(str.isalpha, headline.words[: name[0]])):
            labels[:, STATES] = _any_sentiment(labels[:, STATES])
            labels[name, STATES], labels[name, TYPES] = 1 << 3 * lattice.name_parts(len(name)) + sentiment, 1 << lattice.COMPANY
            yield replace(headline, labels=labels)


def _without_links(headline: Sentence) -> Sentence:
    return headline[: min((i for i, word in enumerate(headline.words) if "://" in word), default=None)]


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
