"""The decoder's two chains, as in services/ner-scope/{scope,expression}, with jumps that weigh nothing.

A path's score is linear in the rows, so the gradient of a log-likelihood is the
difference of two results of `expect`, and no autograd is needed here.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Integers: TypeAlias = NDArray[np.int64]
# For each token, bit sets of the scope states, types and expression tags that it may have.
Labels: TypeAlias = Integers
STATES, TYPES, TAGS = range(3)
ANY = -1

# A row of scores. The regions are before a name, after it and in it, each by sentiment.
EXPRESSION, REGION, NAME, PLACE, TYPE = (slice(0, 4), slice(4, 13), slice(10, 13), slice(13, 17), slice(17, 21))
COLUMNS = 21

POSITIVE, NEUTRAL, NEGATIVE = range(3)
ASSET, COMPANY, ORGANIZATION, PERSON = range(4)
OUTSIDE = 4  # the expression tag that has no column
# A scope state is 3 * part + sentiment.
BEFORE, SINGLE, FIRST, INSIDE, LAST, AFTER, NAMELESS = range(7)
PART, SENTIMENT = np.divmod(np.arange(21), 3)
IN_NAME = (PART >= SINGLE) & (PART <= LAST)


class Chain:
    """States, and which may start, follow one another and end a sentence."""

    def __init__(self, starts: Flags, follows: Flags, ends: Flags) -> None:
        self.starts, self.follows, self.ends = (m.astype(np.float64) for m in (starts, follows, ends))

    def marginals(self, scores: Floats, lengths: list[int]) -> Floats:
        """Each token's state probabilities. The sentences' tokens lie end to end."""
        counts = np.array(lengths)
        sentence = np.repeat(np.arange(len(counts)), counts)
        place = np.arange(len(scores)) - np.repeat(counts.cumsum() - counts, counts)
        weights = np.exp(scores - scores.max(1, keepdims=True))

        def sweep(step: Integers, first: Floats, follows: Floats) -> Floats:
            grid = np.ones((counts.max(), len(counts), len(first)))
            grid[step, sentence] = weights
            arriving = np.empty_like(grid)
            arriving[0] = first
            for i in range(1, len(grid)):
                mass = (arriving[i - 1] * grid[i - 1]) @ follows
                arriving[i] = mass / (mass.sum(1, keepdims=True) + 1e-300)
            return arriving[step, sentence]

        forward = sweep(place, self.starts, self.follows)
        joint = forward * weights * sweep(counts[sentence] - 1 - place, self.ends, self.follows.T)
        return np.asarray(joint / (joint.sum(1, keepdims=True) + 1e-300))

    def best(self, scores: Floats) -> Integers:
        """The best path through one sentence."""
        starts, follows, ends = (np.where(m > 0, 0, -np.inf) for m in (self.starts, self.follows, self.ends))
        total, back = starts + scores[0], []
        for row in scores[1:]:
            steps = total[:, None] + follows
            back.append(steps.argmax(0))
            total = steps.max(0) + row
        path = [int((total + ends).argmax())]
        for previous in reversed(back):
            path.append(int(previous[path[-1]]))
        return np.array(path[::-1])


def _scopes() -> Chain:
    opens, closes = (np.isin(PART, (BEFORE, SINGLE, FIRST)), np.isin(PART, (SINGLE, LAST, AFTER)))
    within = np.zeros((7, 7), bool)
    within[BEFORE, [BEFORE, SINGLE, FIRST]] = True
    within[np.ix_([FIRST, INSIDE], [INSIDE, LAST])] = True
    within[[SINGLE, LAST, AFTER], AFTER] = True
    within[NAMELESS, NAMELESS] = True
    follows = np.kron(within, np.eye(3, dtype=bool)) | np.outer(closes, opens)
    return Chain(opens | (PART == NAMELESS), follows, closes | (PART == NAMELESS))


def _expressions() -> Chain:
    """Begin and inside for positive, the same for negative, and outside."""
    starts = np.array([True, False, True, False, True])
    follows = np.tile(starts, (5, 1))
    follows[0:2, 1] = follows[2:4, 3] = True
    return Chain(starts, follows, np.ones(5, bool))


def _reads() -> Floats:
    """The region and place columns that each scope state adds up."""
    reads = np.zeros((len(PART), COLUMNS))
    reads[IN_NAME, PLACE.start + PART[IN_NAME] - SINGLE] = 1
    region = np.where(IN_NAME, 2, PART != BEFORE)
    reads[np.arange(len(PART)), REGION.start + 3 * region + SENTIMENT] = 1
    return reads


SCOPES, EXPRESSIONS, READS = _scopes(), _expressions(), _reads()


def free(tokens: int) -> Labels:
    """Labels that allow every path."""
    return np.full((tokens, 3), ANY)


def flags(sets: Integers, size: int) -> Flags:
    return np.asarray(sets[:, None] >> np.arange(size) & 1, bool)


def bits(members: Flags) -> int:
    return int(members @ (1 << np.arange(len(members))))


def name_parts(words: int) -> Integers:
    return np.array([SINGLE] if words == 1 else [FIRST, *[INSIDE] * (words - 2), LAST])


def spans(parts: Integers) -> list[slice]:
    """The names in a sentence, given each token's part."""
    starts, ends = (np.flatnonzero((parts == SINGLE) | (parts == edge)) for edge in (FIRST, LAST))
    return [slice(int(start), int(end) + 1) for start, end in zip(starts, ends, strict=True)]


def state_scores(rows: Floats, labels: Labels) -> tuple[Floats, Floats]:
    """Each token's score for each scope state, and its types' probabilities if it is in a name."""
    types = np.exp(rows[:, TYPE]) * flags(labels[:, TYPES], TYPE.stop - TYPE.start)
    any_type = types.sum(1, keepdims=True) + 1e-300
    scores = rows @ READS.T + np.log(any_type) * IN_NAME
    return np.where(flags(labels[:, STATES], len(PART)), scores, -np.inf), types / any_type


def expect(rows: Floats, labels: Labels, lengths: list[int]) -> Floats:
    """How often each score is used, on average over the paths that the labels allow."""
    scores, types = state_scores(rows, labels)
    states = SCOPES.marginals(scores, lengths)
    tags = np.where(flags(labels[:, TAGS], OUTSIDE + 1), np.pad(rows[:, EXPRESSION], ((0, 0), (0, 1))), -np.inf)
    uses = states @ READS
    uses[:, EXPRESSION] = EXPRESSIONS.marginals(tags, lengths)[:, :OUTSIDE]
    uses[:, TYPE] = types * states[:, IN_NAME].sum(1, keepdims=True)
    return uses
