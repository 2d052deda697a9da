"""Scores on labelled sentences. The product's own figures come from `tenor eval`."""

import lattice
from lattice import Lattice
from network import Network, score
from sentences import Sentence


def figures(network: Network, sentences: list[Sentence]) -> dict[str, float]:
    """F1 of names, and of names with their sentiment. A name of a type that the set does not label is ignored."""
    decoder = Lattice()
    total = spans = joint = 0
    for sentence, rows in score(network, sentences):
        states, _ = decoder.decode(rows)
        wanted = sentence.names()
        unlabelled = [t for i, t in enumerate(sentence.labels[:, lattice.TYPES]) if not _within(i, wanted)]
        total += len(wanted)
        for name in lattice.spans(lattice.PART[states]):
            allowed, types, _ = sentence.labels[name.start]
            kind = int(rows[name, lattice.TYPE].sum(0).argmax())
            if name in wanted and types >> kind & 1:
                spans += 1
                joint += int(allowed >> states[name.start] & 1)
            total += not (unlabelled and unlabelled[0] >> kind & 1)
    return {"span_f1": round(2 * spans / max(total, 1), 3), "joint_f1": round(2 * joint / max(total, 1), 3)}


def _within(token: int, names: list[slice]) -> bool:
    return any(name.start <= token < name.stop for name in names)
