"""The guide's network, which is small enough to run at every node: a few microseconds.

It is shown a picture of the fight, with an item for each weak chain and each candidate move. An
item starts as the sum of its features' rows. Each layer then adds to it what it makes of the item
itself, of the items that touch it, and of the whole picture. So it can learn, say, that a chain's
liberties are all hard to approach. The last state of a move gives the guesses about it.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.points import POINTS
from moyo.kernels import kernel
from moyo.kernels.rows import WIDTH, Row, blank, dot, load, store, where_positive

# A picture has a line for each item: its features, and then the items that it touches. 0 is none.
# Item 0 holds the features of the position, which every other item shares.
Picture = NDArray[np.int16]
NOTES, LINKS = 12, 8
COLUMNS = NOTES + LINKS
MOST_ITEMS = POINTS

# The weights are one table of rows: by side and feature, then by layer, then by side and output.
Table = NDArray[np.float32]
FEATURES = 2200
LAYERS = 3
OWN, AROUND, WHOLE, BIAS = (part * WIDTH for part in range(4))  # within a layer
LAYER_ROWS = BIAS + 1
FIRST_LAYER = 2 * FEATURES
FIRST_OUTPUT = FIRST_LAYER + LAYERS * LAYER_ROWS
ODDS, PROMISE = range(OUTPUTS := 2)  # both in bits
ROWS = FIRST_OUTPUT + 2 * OUTPUTS

_POOLING = 0.25


class Thought:
    """By layer and item. Item 0 stays blank, so a missing link adds nothing."""

    state: Annotated[Table, LAYERS + 1, MOST_ITEMS, WIDTH]
    around: Annotated[Table, LAYERS, MOST_ITEMS, WIDTH]
    whole: Annotated[Table, LAYERS, WIDTH]


@kernel
def think(weights: Table, picture: Picture, thought: Thought) -> None:
    shared = _sum_of(weights, picture[0, :NOTES])
    for item in range(1, len(picture)):
        row = shared + _sum_of(weights, picture[item, :NOTES])
        store(thought.state, item, where_positive(row, row))
    for layer in range(LAYERS):
        state, around = thought.state[layer], thought.around[layer]
        first, row = FIRST_LAYER + layer * LAYER_ROWS, blank()
        for item in range(1, len(picture)):
            store(around, item, _sum_of(state, picture[item, NOTES:]))
            row += load(state, item)
        store(thought.whole, layer, row * pooling(len(picture)))
        shared = load(weights, first + BIAS) + times(thought.whole, layer, weights, first + WHOLE)
        for item in range(1, len(picture)):
            row = shared + times(state, item, weights, first + OWN)
            row += times(around, item, weights, first + AROUND)
            store(thought.state[layer + 1], item, load(state, item) + where_positive(row, row))


@kernel(inline=True)
def output_row(picture: Picture, output: int) -> int:
    """Each side has its own, and its features tell which is to move."""
    return int(FIRST_OUTPUT + picture[0, 0] // FEATURES * OUTPUTS + output)


@kernel(inline=True)
def guess(weights: Table, picture: Picture, thought: Thought, item: int, output: int) -> float:
    return dot(load(thought.state[LAYERS], item), load(weights, output_row(picture, output)))


@kernel(inline=True)
def pooling(items: int) -> float:
    """Between a sum, which one good move shows in, and a mean, which stays in bounds."""
    return _POOLING / math.sqrt(items)


@kernel(inline=True)
def times(table: Table, index: int, weights: Table, first: int) -> Row:
    """A row of a table, times the matrix that starts at `first`. Two sums need not wait in turn."""
    even = odd = blank()
    for unit in range(0, WIDTH, 2):
        even += load(weights, first + unit) * table[np.uint16(index), np.uint16(unit)]
        odd += load(weights, first + unit + 1) * table[np.uint16(index), np.uint16(unit + 1)]
    return even + odd


@kernel(inline=True)
def _sum_of(table: Table, indexes: NDArray[np.int16]) -> Row:
    row = blank()
    for index in indexes:
        row += load(table, index)
    return row
