"""What the benchmarks share: the public data, and its professional games as boards."""

import os
import zlib
from itertools import accumulate, islice
from pathlib import Path

from moyo.games.go import GO

DATA = Path(os.environ.get("MOYO_DATA", Path(__file__).parents[2] / "shared"))
COUNTED_GAMES = DATA / "go/scored/pro.sgf"  # nothing was learned from them


def boards_of(record):
    """From the empty board to the last."""
    steps = (node.step for node in record.line()[1:])
    return list(accumulate(steps, GO.advance, initial=GO.start(record.setup)))


def counted_games(count, skip=0):
    """Each game's boards."""
    return map(boards_of, islice(GO.read(COUNTED_GAMES), skip, skip + count))


def is_kept_aside(name):
    """True for the third of the cases that nothing was tuned on."""
    return zlib.crc32(name.encode()) % 3 == 0
