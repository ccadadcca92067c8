"""Learned guesses for the search: how likely a move is to win, and how promising it is.

A goal draws a picture of the position for the `layers` to think about, and then adds its edges.
`moyo train reading` learns the weights from the search's own results.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.kernels import kernel
from moyo.kernels.rows import WIDTH
from moyo_helpers.go.tactics.layers import (
    COLUMNS,
    FEATURES,
    MOST_ITEMS,
    NOTES,
    ODDS,
    PROMISE,
    ROWS,
    Table,
    Thought,
    guess,
)
from moyo_helpers.go.tactics.tree import DEEPEST, MOST_EDGES, NODE_ROOM, Search, append_edge

SHAPE_CODES = 4**8
MOST_KEPT = 400_000  # items
_MOST_BITS = 60.0
_MODESTY = 0.8  # flattens the promise, or the guide would never learn of moves that it overlooks


class Guide:
    # These come first, so that their rows do not straddle the processor's cache lines.
    weights: Annotated[Table, ROWS, WIDTH]
    thought: Thought
    stamp: int  # tells which weights these are
    shapes: Annotated[NDArray[np.int16], SHAPE_CODES]  # by code: the same for all its symmetries
    haste: float  # the doubt that is worth the whole budget; 0 never stops early
    dive: float  # a new node's move is followed at once if it has this share of the promise
    # By node and by edge: the chance that its player wins.
    value: Annotated[NDArray[np.float32], NODE_ROOM]
    chance: Annotated[NDArray[np.float32], MOST_EDGES]
    promise: Annotated[NDArray[np.float32], MOST_EDGES]  # a node's add up to 1
    visits: Annotated[NDArray[np.int32], MOST_EDGES]
    taken: Annotated[NDArray[np.int32], DEEPEST + 1]  # by depth: the edge being read
    # The picture in hand runs from `start` to `end`.
    side: int
    start: int
    end: int
    items: Annotated[NDArray[np.int16], MOST_KEPT + MOST_ITEMS, COLUMNS]
    noted: Annotated[NDArray[np.uint8], MOST_ITEMS]  # by item: the next column for a feature
    linked: Annotated[NDArray[np.uint8], MOST_ITEMS]  # and for a link
    # For training, which keeps all of a reading's pictures.
    keeps: bool
    span: Annotated[NDArray[np.int32], NODE_ROOM, 2]  # by node: its picture's start and end
    item: Annotated[NDArray[np.int16], MOST_EDGES]  # by edge


class Layout:
    """Hands out the numbers of features, a block at a time."""

    def __init__(self, start: int) -> None:
        self.end = start

    def block(self, *sizes: int) -> int:
        start, self.end = self.end, self.end + math.prod(sizes)
        if self.end > FEATURES:
            raise ValueError(f"a guide has room for {FEATURES} features")
        return start


@kernel
def open_picture(guide: Guide, search: Search, side: int, items: int) -> None:
    guide.start = min(guide.end, MOST_KEPT) if guide.keeps else 0
    guide.side, guide.end = side, guide.start + items
    for item in range(items):
        guide.noted[item], guide.linked[item] = 0, NOTES
        for column in range(COLUMNS):
            guide.items[np.uint32(guide.start + item), column] = 0
    if guide.keeps:
        guide.span[search.open_node, 0], guide.span[search.open_node, 1] = guide.start, guide.end


@kernel(inline=True)
def note(guide: Guide, item: int, feature: int) -> None:
    """An item has room for `NOTES` of these."""
    guide.items[guide.start + item, guide.noted[item]] = guide.side * FEATURES + feature
    guide.noted[item] += 1


@kernel(inline=True)
def link(guide: Guide, item: int, other: int) -> None:
    """Let an item see another, if it has room."""
    if guide.linked[item] < COLUMNS:
        guide.items[guide.start + item, guide.linked[item]] = other
        guide.linked[item] += 1


@kernel
def add_guessed_edge(search: Search, guide: Guide, item: int, move: int, cost: int) -> None:
    """Add the move that an item stands for, once the picture has been thought about."""
    picture = guide.items[guide.start : guide.end]
    odds = guess(guide.weights, picture, guide.thought, item, ODDS)
    promise = _MODESTY * guess(guide.weights, picture, guide.thought, item, PROMISE)
    if guide.keeps:
        guide.item[search.edges] = item
    add_rated_edge(search, guide, move, odds, promise, cost)


@kernel
def add_rated_edge(
    search: Search, guide: Guide, move: int, odds: float, promise: float, cost: int
) -> None:
    """Add a move with guesses of the goal's own, in bits."""
    guide.chance[search.edges] = 1 / (1 + np.exp2(np.float32(-odds)))
    guide.promise[search.edges] = np.exp2(np.float32(min(max(promise, -_MOST_BITS), _MOST_BITS)))
    append_edge(search, move, cost)
