"""What defines a training run. The defaults suit one core of a CPU."""

from pathlib import Path
from typing import NamedTuple


class Corpus(NamedTuple):
    """Where positions come from, and who labels them."""

    teacher: Path
    games: Path
    games_per_file: int = 10_000


class Shape(NamedTuple):
    blocks: int = 6
    channels: int = 48


class Schedule(NamedTuple):
    steps: int = 80_000
    batch_points: int = 16 * 361  # board points, so that small boards count for what they cost
    learning_rate: float = 0.007
    reuse: int = 4  # how often a label is learned from, on average
    pool_rounds: int = 128  # batches are drawn from this many rounds of labels
