"""What defines a training run. The defaults make the bundled network."""

from pathlib import Path
from typing import NamedTuple


class Corpus(NamedTuple):
    """Which positions are labelled, and by whom."""

    teacher: Path
    games: Path
    shards: int = 48
    shard_points: int = 2_000_000  # board points, so that small boards count for what they cost
    games_per_file: int = 4000


class Shape(NamedTuple):
    blocks: int = 6
    channels: int = 48


class Schedule(NamedTuple):
    steps: int = 80_000
    batch_points: int = 16 * 361
    learning_rate: float = 0.007
