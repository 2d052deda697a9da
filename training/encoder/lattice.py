"""The decoder's two chains, as in services/ner-scope/{scope,expression}, with jumps that weigh nothing.

A path's score is linear in the rows, so the gradient of a log-likelihood is the
difference of two results of `expect`.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

type Floats = NDArray[np.float64]
type Flags = NDArray[np.bool_]
type Integers = NDArray[np.int64]
# For each token, bit sets of the scope states, types and expression tags that it may have.
type Labels = Integers
STATES, TYPES, TAGS = range(3)
ANY = -1
FORBIDDEN = -100  # added to the score of what the labels rule out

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


class Chain(nn.Module):
    """States, and which may start, follow one another and end a sentence."""

    def __init__(self, starts: Flags, follows: Flags, ends: Flags) -> None:
        super().__init__()
        self.allows = (starts, follows, ends)
        self.follows = nn.Buffer(torch.tensor(follows).double())
        self.restarts = nn.Buffer(torch.tensor(np.outer(ends, starts)).double())
        self.ends = nn.Buffer(torch.tensor(ends).double())

    def log_sum(self, scores: Tensor, opens: Tensor) -> Tensor:
        """The log of the summed weight of all paths through some lines, but for a constant.

        A line holds a power of two words, so that their matrices multiply in pairs, in few steps.
        """
        steps = torch.where(opens[..., None, None], self.restarts, self.follows) * scores.exp()[..., None, :]
        while steps.shape[1] > 1:
            left, right = steps.unflatten(1, (-1, 2)).unbind(2)
            steps = left @ right
            steps = steps / steps.detach().amax((2, 3), keepdim=True)
        return (self.ends @ steps[:, 0] @ self.ends).log().sum()

    def best(self, scores: Floats) -> Integers:
        """The best path through one sentence."""
        starts, follows, ends = (np.where(allowed, 0, -np.inf) for allowed in self.allows)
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


class Lattice(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.scopes, self.expressions = _scopes(), _expressions()
        self.reads, self.in_name = nn.Buffer(torch.tensor(_reads())), nn.Buffer(torch.tensor(IN_NAME))

    def scores(self, rows: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's score for each scope state, and for each expression tag."""

        def within(scores: Tensor, sets: int) -> Tensor:
            members = torch.arange(scores.shape[-1], device=scores.device)
            return scores + FORBIDDEN * (~labels[..., sets, None] >> members & 1)

        any_type = within(rows[..., TYPE], TYPES).logsumexp(-1, keepdim=True)
        states = rows @ self.reads.T + any_type * self.in_name
        return within(states, STATES), within(nn.functional.pad(rows[..., EXPRESSION], (0, 1)), TAGS)

    @torch.enable_grad()
    def expect(self, rows: Tensor, opens: Tensor, labels: Tensor | None = None) -> Tensor:
        """How often each score is used, on average over the paths that the labels allow."""
        rows = rows.detach().double().requires_grad_()
        states, tags = self.scores(rows, torch.full_like(rows[..., :3], ANY, dtype=torch.int32) if labels is None else labels)
        total = self.scopes.log_sum(states, opens) + self.expressions.log_sum(tags, opens)
        return torch.autograd.grad(total, rows)[0].float()

    def decode(self, rows: Tensor) -> tuple[Integers, Integers]:
        """One sentence's best scope states and expression tags."""
        states, tags = self.scores(rows.double(), torch.tensor(free(len(rows))))
        return self.scopes.best(states.numpy()), self.expressions.best(tags.numpy())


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
