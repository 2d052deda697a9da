"""The training loop, for teacher and student alike."""

import logging
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import torch

import lattice
from lattice import Floats
from network import WIDTH, Network
from sentences import Sentence

log = logging.getLogger("encoder")

# Sentences, and how many times an epoch holds each.
Mixture = list[tuple[list[Sentence], float]]
Augment = Callable[[Sentence, random.Random], Sentence]


@dataclass(frozen=True)
class Schedule:
    steps: int
    lines: int  # in a batch
    rate: float  # for the pretrained layers
    new_rate: float  # for the head and the added embeddings

    def share(self, step: int) -> float:
        """Warms up, holds, and falls to nothing over the second half."""
        return min(step / 60, 1, 2 * (1 - (step - 1) / self.steps))


def fit(network: Network, mixture: Mixture, augment: Augment, schedule: Schedule, checkpoint: Path) -> None:
    """Trains a network, going on from its checkpoint if there is one."""
    trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
    groups = [[p for name, p in trained.items() if name.startswith("body.") == old] for old in (True, False)]
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], betas=(0.9, 0.98), fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
    rng = random.Random(done)
    lines = network.pack(augment(sentence, rng) for sentence in _epochs(mixture, rng))
    network.train()
    errors, started = [], time.process_time()
    for step in range(done + 1, schedule.steps + 1):
        for group, rate in zip(optimiser.param_groups, (schedule.rate, schedule.new_rate), strict=True):
            group["lr"] = rate * schedule.share(step)
        batch = list(islice(lines, schedule.lines))
        rows = network(batch)
        gradient = _gradient(rows.detach().double().numpy(), [sentence for line in batch for sentence in line])
        rows.backward(torch.from_numpy(gradient).float() / 100)
        torch.nn.utils.clip_grad_norm_(trained.values(), 1, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        errors.append(np.abs(gradient).sum(1).mean())
        if step % 100 == 0 or step == schedule.steps:
            speed = (step - done) * schedule.lines * WIDTH / (time.process_time() - started)
            log.info("%s: step %d, error %.3f, %.0f pieces/s", checkpoint.stem, step, np.mean(errors), speed)
            errors.clear()
            partial = checkpoint.with_suffix(".partial")
            torch.save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step}, partial)
            partial.replace(checkpoint)


def _epochs(mixture: Mixture, rng: random.Random) -> Iterator[Sentence]:
    while True:
        epoch = [s for sentences, times in mixture for s in sentences for _ in range(int(times + rng.random()))]
        rng.shuffle(epoch)
        yield from epoch


def _gradient(rows: Floats, sentences: list[Sentence]) -> Floats:
    """That of the labels' negative log-likelihood, or of the cross-entropy with the teacher over all paths."""
    lengths = [len(s.words) for s in sentences]
    wanted = lattice.expect(rows, np.vstack([s.labels for s in sentences]), lengths)
    for sentence, part in zip(sentences, np.split(wanted, np.cumsum(lengths)[:-1]), strict=True):
        if sentence.taught is not None:
            part[:] = sentence.taught
    return lattice.expect(rows, lattice.free(len(rows)), lengths) - wanted
