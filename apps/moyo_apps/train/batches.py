"""Shuffled batches of one board size each, turned and flipped, in an order fixed by the seed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from moyo_apps.train import patterns
from moyo_apps.train.shards import Rows, open_shard, planes_of
from moyo_apps.train.student import Answers
from moyo_helpers.go.network.contract import OUTPUTS

HINT_SAMPLE = 256  # positions that set the hints' scale
QUIET_HINTS = 0.2  # of the mean variance, added to each so that rare hints are not blown up


class Pick(NamedTuple):
    """Which positions make a batch, and how they are turned."""

    places: NDArray[np.int64]  # a shard and a row for each
    symmetry: int


class Batch(NamedTuple):
    inputs: tuple[Tensor, Tensor, Tensor, int]
    targets: Answers


class Dataset:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.shards = [open_shard(path) for path in paths]
        by_shape = defaultdict(list)
        for number, rows in enumerate(self.shards):
            places = np.stack([np.full(len(rows), number), np.arange(len(rows))], axis=1)
            by_shape[rows["ownership"].shape[1:]].append(places)
        self.places = {shape: np.concatenate(parts) for shape, parts in by_shape.items()}
        rows = self.shards[0][:: max(1, len(self.shards[0]) // HINT_SAMPLE)]
        hints = rows["hints"] * rows["hint_step"][:, None, None] + rows["hint_floor"][:, None, None]
        variance = hints.var(axis=(0, 1, 2), dtype=np.float64)
        self.hint_mean = hints.mean(axis=(0, 1, 2), dtype=np.float64)
        self.hint_scale = (variance + QUIET_HINTS * variance.mean()) ** -0.5

    def epoch(self, points: int, random: np.random.Generator) -> list[Pick]:
        """Every position once, in batches of about this many board points."""
        picks = []
        for (height, width), places in self.places.items():
            batches = min(len(places), max(1, round(len(places) * height * width / points)))
            for part in np.array_split(random.permutation(places), batches):
                picks.append(Pick(part, int(random.integers(len(patterns.VIEWS)))))
        return [picks[at] for at in random.permutation(len(picks))]

    def endless(self, points: int, seed: int) -> Iterator[Pick]:
        for number in count():
            yield from self.epoch(points, np.random.default_rng([seed, number]))

    def batch(self, pick: Pick, device: torch.device) -> Batch:
        layout = self.shards[pick.places[0, 0]].dtype
        content = b"".join(self.shards[shard][row : row + 1].data for shard, row in pick.places)
        rows: Rows = np.frombuffer(content, layout)

        def tensor(array: NDArray[Any]) -> Tensor:
            return torch.from_numpy(np.array(array, order="C")).to(device)

        planes = planes_of(rows)
        step = tensor(rows["hint_step"] * self.hint_scale).float()
        floor = tensor((rows["hint_floor"] - self.hint_mean) * self.hint_scale).float()
        hints = tensor(rows["hints"]).float().mul_(step[:, None, None]).add_(floor[:, None, None])
        numbers = tensor(patterns.numbers_of(planes))
        return Batch(
            (tensor(planes).float(), tensor(rows["globals"]), numbers, pick.symmetry),
            Answers(**{name: tensor(rows[name]).float() for name in OUTPUTS}, hints=hints),
        )
