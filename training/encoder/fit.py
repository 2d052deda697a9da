"""The training loop, for teacher and student alike."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from lattice import Lattice
from lines import FIRST
from network import DEVICE, Network

log = logging.getLogger("encoder")

# Given the rows of some lines, and those lines' numbers, how often each score should be used.
Target = Callable[[Tensor, Tensor], Tensor]


@dataclass(frozen=True)
class Schedule:
    steps: int  # a multiple of 8, which is how often it is saved
    lines: int  # in a batch
    rate: float
    head_rate: float

    def share(self, step: int) -> float:
        """Warms up, and falls to nothing."""
        return min(step / 150, 1) * min(1, 1.4 * (1 - (step - 1) / self.steps))


def labelled(opens: Tensor, labels: Tensor) -> Target:
    """The paths that some lines' labels allow, in the network's own proportions."""
    lattice = Lattice().to(DEVICE)
    return lambda rows, at: lattice.expect(rows, opens[at], labels[at])


def fit(network: Network, inputs: Tensor, opens: Tensor, target: Target, schedule: Schedule, saved: Path) -> None:
    """Lowers the cross-entropy over all paths between a target and the network. It goes on from what it saved, if anything."""
    done = 0
    if saved.exists():
        done, weights = torch.load(saved)
        network.load_state_dict(weights)
    trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
    groups = [[p for name, p in trained.items() if name.startswith("head.") == head] for head in (False, True)]
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], betas=(0.9, 0.98), fused=True)
    lattice, error, every = Lattice().to(DEVICE), 0.0, schedule.steps // 8
    epochs = 1 + schedule.steps * schedule.lines // len(inputs)
    batches = torch.cat([torch.randperm(len(inputs)) for _ in range(epochs)]).split(schedule.lines)
    network.train()
    for step in range(done + 1, schedule.steps + 1):
        for group, rate in zip(optimiser.param_groups, (schedule.rate, schedule.head_rate), strict=True):
            group["lr"] = rate * schedule.share(step)
        batch = batches[step - 1]
        rows, used = network(inputs[batch]), inputs[batch, :, FIRST, None] > 0
        gradient = (lattice.expect(rows, opens[batch]) - target(rows, batch)) * used
        rows.backward(gradient / schedule.lines / 16)
        torch.nn.utils.clip_grad_norm_(trained.values(), 1, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        error += float(gradient.abs().sum() / used.sum())
        if step % every == 0:
            log.info("%s: step %d of %d, error %.3f", saved.stem, step, schedule.steps, error / every)
            torch.save((step, network.state_dict()), saved)
            error = 0
