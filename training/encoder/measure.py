"""Scores on labelled sentences. The product's own figures come from `tenor eval`."""

import numpy as np

import lattice
from lattice import Floats, Integers
from sentences import Sentence

Scored = list[tuple[Sentence, Floats]]


def _sentiments(sentence: Sentence, name: slice) -> list[int]:
    """Those that the labels allow a name."""
    allowed = lattice.flags(sentence.labels[name, lattice.STATES], len(lattice.PART))[0]
    return [int(s) for s in lattice.SENTIMENT[allowed]]


def _given(rows: Floats, names: list[slice]) -> Floats:
    """The sentiment probabilities of names whose places are known."""
    labels = lattice.free(len(rows))
    labels[:, lattice.STATES] = lattice.bits(~lattice.IN_NAME)
    for name in names:
        labels[name, lattice.STATES] = 7 << 3 * lattice.name_parts(name.stop - name.start)
    return lattice.expect(rows, labels, [len(rows)])[[name.start for name in names], lattice.NAME]


def figures(scored: Scored) -> dict[str, float]:
    """F1 of names, and of names with their sentiment. A name of a type that the set does not label is ignored."""
    total = spans = joint = 0
    for sentence, rows in scored:
        path = lattice.SCOPES.best(lattice.state_scores(rows, lattice.free(len(rows)))[0])
        names, wanted = lattice.spans(lattice.PART[path]), sentence.names()
        total += len(wanted)
        for name, probabilities in zip(names, _given(rows, names), strict=True):
            kind = rows[name, lattice.TYPE].sum(0).argmax()
            if name in wanted and sentence.labels[name.start, lattice.TYPES] >> kind & 1:
                spans += 1
                joint += probabilities.argmax() in _sentiments(sentence, name)
            unlabelled = [t for i, t in enumerate(sentence.labels[:, lattice.TYPES]) if not _within(i, wanted)]
            total += not (unlabelled and unlabelled[0] >> kind & 1)
    probabilities, truths = _judgements(scored)
    if not len(truths):
        return {"span_f1": round(2 * spans / total, 3)}
    return {
        "span_f1": round(2 * spans / total, 3),
        "joint_f1": round(2 * joint / total, 3),
        "accuracy": round(float(np.mean(probabilities.argmax(1) == truths)), 3),
        "ece": round(_calibration_error(probabilities, truths), 3),
    }


def _within(token: int, names: list[slice]) -> bool:
    return any(name.start <= token < name.stop for name in names)


def _judgements(scored: Scored) -> tuple[Floats, Integers]:
    """The probabilities and the label of every name that has one sentiment."""
    probabilities, truths = [], []
    for sentence, rows in scored:
        if names := sentence.names():
            for name, given in zip(names, _given(rows, names), strict=True):
                if len(allowed := _sentiments(sentence, name)) == 1:
                    probabilities.append(given)
                    truths += allowed
    return np.array(probabilities), np.array(truths)


def _calibration_error(probabilities: Floats, truths: Integers) -> float:
    """Expected calibration error, over ten bins of equal width."""
    confidence = probabilities.max(1)
    bins = np.minimum(confidence * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidence - (probabilities.argmax(1) == truths))).sum() / len(truths))
