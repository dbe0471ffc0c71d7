"""The network that Tagger.java runs, and its training."""

import copy
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from examples import NO_TAG, TAGS, Example

ROOT = Path(__file__).resolve().parents[2]
CHANNELS = 48
# For each layer that looks at neighbours: how many it sees, and how far apart they are.
REACHES = [(5, 1), (3, 1), (5, 2), (3, 4)]
GAP = 4
BATCH = 32
WRONG_ORDER_SHARE = 0.25


class Lesson(NamedTuple):
    traits: torch.Tensor
    tags: torch.Tensor
    right_order: bool


def java(*arguments: str, first: Path = ROOT / "bench/target/classes") -> list[str]:
    path = f"{first}:{ROOT}/bench/target/classes:{ROOT}/bench/target/lib/*"
    return ["java", "-XX:+UseSerialGC", "-cp", path, *arguments]


def lessons(examples: Iterable[Example]) -> list[Lesson]:
    """Some examples come a second time in the wrong byte order, and then have no tags."""
    lines, tags, orders = [], [], []
    for index, example in enumerate(examples):
        messages = " ".join(message.hex() for message in example.messages())
        for wrong in (False, True) if index * WRONG_ORDER_SHARE % 1 == 0 else (False,):
            lines.append(
                f"{example.width} {example.big_endian != wrong} {example.origin} {messages}\n"
            )
            tags.append(torch.tensor([NO_TAG] * example.width if wrong else example.tags()))
            orders.append(not wrong)
    floats = subprocess.check_output(
        java("dev.wirelore.bench.TraitDump"), input="".join(lines).encode()
    )
    widths = [len(each) for each in tags]
    traits = torch.from_numpy(np.frombuffer(floats, ">f4").astype(np.float32)).view(sum(widths), -1)
    return [Lesson(*each) for each in zip(traits.split(widths), tags, orders)]


class Tagger(nn.Module):
    def __init__(self, sample: torch.Tensor) -> None:
        super().__init__()
        self.mean, self.spread = sample.mean(0), sample.std(0) + 0.05
        self.first = nn.Linear(sample.shape[1], CHANNELS)
        self.middle = nn.ModuleList(nn.Linear(taps * CHANNELS, CHANNELS) for taps, _ in REACHES)
        self.last = nn.Linear(CHANNELS, TAGS + 1)

    def loss(self, batch: list[Lesson]) -> torch.Tensor:
        """The lessons lie end to end, with gaps that no layer can see across."""
        blank, untagged = torch.zeros(GAP, len(self.mean)), torch.full([GAP], NO_TAG)
        traits = torch.cat([part for each in batch for part in (each.traits, blank)])
        tags = torch.cat([part for each in batch for part in (each.tags, untagged)])
        runs = torch.tensor([size for each in batch for size in (len(each.tags), GAP)])
        inside = torch.tensor([1.0, 0.0] * len(batch)).repeat_interleave(runs)
        right = torch.tensor([float(each.right_order) for each in batch for _ in range(2)])
        state = self.first((traits - self.mean) / self.spread).relu() * inside[:, None]
        for layer, (taps, step) in zip(self.middle, REACHES):
            seen = torch.cat([state.roll((taps // 2 - tap) * step, 0) for tap in range(taps)], 1)
            state = state + layer(seen).relu() * inside[:, None]
        scores = self.last(state)
        order = functional.binary_cross_entropy_with_logits(
            scores[:, TAGS], right.repeat_interleave(runs), inside
        )
        return functional.cross_entropy(scores[:, :TAGS], tags) + order / 2

    def text(self) -> str:
        """A line for each layer: outputs, taps, step, then in thousandths the biases and the weights."""
        lines = []
        layers = [layer for layer in self.modules() if isinstance(layer, nn.Linear)]
        for layer, reach in zip(layers, [(1, 1), *REACHES, (1, 1)]):
            weight, bias = layer.weight.detach(), layer.bias.detach()
            if layer is self.first:
                weight = weight / self.spread
                bias = bias - weight @ self.mean
            numbers = torch.cat([bias, weight.T.flatten()]).mul(1000).round().int().tolist()
            lines.append(" ".join(map(str, [len(bias), *reach, *numbers])) + "\n")
        return "".join(lines)

    def taught(self, lessons: list[Lesson], epochs: int, rate: float) -> "Tagger":
        """A copy that has learned them."""
        torch.manual_seed(0)
        pupil = copy.deepcopy(self)
        batches = [
            batch for _ in range(epochs) for batch in torch.randperm(len(lessons)).split(BATCH)
        ]
        optimiser = torch.optim.AdamW(pupil.parameters(), weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, len(batches), pct_start=0.1)
        for batch in batches:
            optimiser.zero_grad()
            pupil.loss([lessons[index] for index in batch.tolist()]).backward()
            optimiser.step()
            schedule.step()
        return pupil

    def halfway_to(self, other: "Tagger") -> "Tagger":
        mean = copy.deepcopy(self)
        for own, theirs in zip(mean.parameters(), other.parameters()):
            own.data.lerp_(theirs.data, 0.5)
        return mean
