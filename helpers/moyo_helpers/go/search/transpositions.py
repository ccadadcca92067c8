"""A position that the search reaches by two orders of moves is shown with the first one's past.

A network reads the last few moves, so only then is the second leaf the same question as the first,
which the evaluator answers from memory. The table lasts for one search, so play stays repeatable.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import ZOBRIST
from moyo.games.go.leaf import EARLIER_BOARDS, RECENT_MOVES, Leaf
from moyo.games.go.points import POINTS
from moyo.kernels import kernel
from moyo_helpers.go.search.tree import Structs

PASTS = 4096  # the latest, by and large


class Past:
    """How a position came about, as a `Leaf` has it."""

    key: int
    recent: Annotated[NDArray[np.int16], RECENT_MOVES]
    earlier: Annotated[NDArray[np.uint8], EARLIER_BOARDS, POINTS]
    earlier_ko: Annotated[NDArray[np.int16], EARLIER_BOARDS]


@kernel
def share_pasts(leaves: Structs, pasts: Structs) -> None:
    for index in range(len(leaves)):
        leaf = leaves[index]
        if leaf.passes:  # then the last move is part of the position
            continue
        key = leaf.grid.hash + ZOBRIST[leaf.grid.to_move, leaf.grid.ko] // 2
        past = pasts[key % PASTS]
        is_new, past.key = past.key != key, key
        if is_new:
            _copy(leaf, past)
        else:
            _copy(past, leaf)


@kernel
def _copy(source: Leaf | Past, target: Leaf | Past) -> None:
    for age in range(RECENT_MOVES):
        target.recent[age] = source.recent[age]
    for age in range(EARLIER_BOARDS):
        target.earlier_ko[age] = source.earlier_ko[age]
        for point in range(POINTS):
            target.earlier[age, point] = source.earlier[age, point]
