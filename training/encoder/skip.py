"""Measures what a cheap test could save by keeping empty sentences from the encoder, and what it would lose.

The test is a logistic regression on a sentence's pieces, forms and directory marks.
"""

import torch
from torch import Tensor, nn

import lattice
import pieces
from lattice import Lattice
from network import MARKS, Student, score
from sentences import Sentence

STEPS, PENALTY = 150, 2e-5


def figures(student: Student, learned: list[Sentence], measured: list[Sentence]) -> dict[str, float]:
    """The share of pieces in empty sentences, and the share skipped when some of the other sentences may be lost."""
    test = nn.EmbeddingBag(len(student.pieces.weight) + 2 * pieces.SHAPES + MARKS + 1, 1, mode="sum")
    nn.init.zeros_(test.weight)
    optimiser = torch.optim.Adam(test.parameters(), 0.1)
    bags, needed, _ = _examples(student, learned)
    for _step in range(STEPS):
        optimiser.zero_grad()
        loss = nn.functional.binary_cross_entropy_with_logits(test(*bags)[:, 0], needed.float())
        (loss + PENALTY * test.weight.square().sum()).backward()
        optimiser.step()
    bags, needed, shares = _examples(student, measured)
    scores = test(*bags)[:, 0].detach()
    skipped = {f"losing {lost:.0%}": shares[scores < scores[needed].quantile(lost)].sum() for lost in (0.01, 0.05)}
    return {name: round(float(share), 3) for name, share in {"empty": shares[~needed].sum(), **skipped}.items()}


def _examples(student: Student, sentences: list[Sentence]) -> tuple[tuple[Tensor, Tensor], Tensor, Tensor]:
    """Each sentence's features, whether the student finds anything in it, and its share of all pieces."""
    bags, needed, sizes = [], [], []
    decoder = Lattice()
    for sentence, rows in score(student, sentences):
        bags.append(_features(student, sentence))
        states, tags = decoder.decode(rows)
        needed.append(bool(lattice.IN_NAME[states].any() or (tags != lattice.OUTSIDE).any()))
        sizes.append(student.reader.size(sentence))
    starts = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
    return ((torch.cat(bags), starts), torch.tensor(needed), torch.tensor(sizes) / sum(sizes))


def _features(student: Student, sentence: Sentence) -> Tensor:
    forms = len(student.pieces.weight)
    marks = forms + 2 * pieces.SHAPES
    features = [marks + MARKS]  # the bias
    for word, joined, mark in zip(sentence.words, sentence.joined, sentence.marks, strict=True):
        ids, form = student.reader.read(word, joined)
        features += [*ids, forms + form, marks + mark]
    return torch.tensor(features)
