"""Learned guesses for the search: how likely a move is to win, and how promising it is.

A goal notes the features of a position, and then those of each move. Each feature has a row of
weights; the rows are added up, and one more layer gives the guesses. `moyo train reading` learns
the weights from the search's own results.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.kernels import kernel
from moyo_helpers.go.tactics.tree import DEEPEST, MOST_EDGES, NODE_ROOM, Search, append_edge

FEATURES = 2800  # for each of the two sides; the first stands for none
WIDTH = 64
ODDS, PROMISE = OUTPUTS = range(2)  # both in bits
UNIT = 1 / 32  # of a stored weight
MOST_NOTED = 64
MOST_LOGGED = 200_000  # edges
SHAPE_CODES = 4**8
_OUTPUTS = len(OUTPUTS)
_MOST_BITS = 60.0


class Guide:
    stamp: int  # tells which weights these are
    rows: Annotated[NDArray[np.int16], 2 * FEATURES, WIDTH]
    outputs: Annotated[NDArray[np.int16], 2, _OUTPUTS, WIDTH]
    shapes: Annotated[NDArray[np.int16], SHAPE_CODES]  # by code: the same for all its symmetries
    haste: float  # the doubt that is worth the whole budget; 0 never stops early
    dive: float  # a new node's move is followed at once if it has this share of the promise
    # By node and by edge: the chance that its player wins.
    value: Annotated[NDArray[np.float32], NODE_ROOM]
    chance: Annotated[NDArray[np.float32], MOST_EDGES]
    promise: Annotated[NDArray[np.float32], MOST_EDGES]  # a node's add up to 1
    visits: Annotated[NDArray[np.int32], MOST_EDGES]
    taken: Annotated[NDArray[np.int32], DEEPEST + 1]  # by depth: the edge being read
    # The node in hand.
    side: int
    count: int
    of_position: int  # how many of the features noted
    noted: Annotated[NDArray[np.int16], MOST_NOTED]
    position: Annotated[NDArray[np.int16], WIDTH]
    hidden: Annotated[NDArray[np.int16], WIDTH]
    # For training: the features of each edge, and last how many of them are the position's.
    is_logging: bool
    log: Annotated[NDArray[np.int16], MOST_LOGGED, MOST_NOTED]


class Layout:
    """Hands out the numbers of features, a block at a time."""

    def __init__(self, start: int) -> None:
        self.end = start

    def block(self, *sizes: int) -> int:
        start, self.end = self.end, self.end + math.prod(sizes)
        if self.end > FEATURES:
            raise ValueError(f"a guide has room for {FEATURES} features")
        return start


@kernel(inline=True)
def note(guide: Guide, feature: int) -> None:
    guide.noted[guide.count] = guide.side * FEATURES + feature
    guide.count = min(guide.count + 1, MOST_NOTED - 1)


@kernel
def end_position(guide: Guide) -> None:
    """What is noted from now on is about one move."""
    guide.of_position = guide.count
    for unit in range(WIDTH):
        guide.position[unit] = 0
    _add_rows(guide, guide.position, 0)


@kernel
def _add_rows(guide: Guide, sums: NDArray[np.int16], first: int) -> None:
    for index in range(first, guide.count):
        row = guide.rows[np.uint16(guide.noted[index])]
        for unit in range(len(sums)):
            sums[unit] += row[unit]


@kernel
def add_guessed_edge(search: Search, guide: Guide, move: int, cost: int) -> None:
    """Add the move whose features have just been noted."""
    for unit in range(WIDTH):
        guide.hidden[unit] = guide.position[unit]
    _add_rows(guide, guide.hidden, guide.of_position)
    if guide.is_logging and search.edges < MOST_LOGGED:
        for index in range(MOST_NOTED):
            guide.log[search.edges, index] = guide.noted[index] * (index < guide.count)
        guide.log[search.edges, -1] = guide.of_position
    add_rated_edge(search, guide, move, _output(guide, ODDS), _output(guide, PROMISE), cost)
    guide.count = guide.of_position


@kernel
def add_rated_edge(
    search: Search, guide: Guide, move: int, odds: float, promise: float, cost: int
) -> None:
    """Add a move with guesses of the goal's own, in bits."""
    guide.chance[search.edges] = 1 / (1 + np.exp2(-odds))
    guide.promise[search.edges] = np.exp2(min(max(promise, -_MOST_BITS), _MOST_BITS))
    append_edge(search, move, cost)


@kernel
def _output(guide: Guide, output: int) -> float:
    weights, total = guide.outputs[guide.side, output], np.int32(0)
    for unit in range(WIDTH):
        total = np.int32(total + np.int32(max(guide.hidden[unit], 0)) * np.int32(weights[unit]))
    return float(total * UNIT * UNIT)
