"""Sets of squares, inside kernels. An area is a vector with a lane for each rank and a bit for
each file, so `&`, `|` and `~` work on it, and `<< 1` and `>> 1` move it along the ranks."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl.squares import COLUMN, LINES, ROW_SHIFT
from moyo.games.tafl.state import State
from moyo.kernels import kernel
from moyo.kernels.bits import count
from moyo.kernels.primitives import primitives
from moyo.kernels.vectors import Vector, load, total, where

Area: TypeAlias = Vector

RANKS = 32  # lanes: the first power of two that holds the largest board
_ROWS = np.arange(RANKS, dtype=np.uint32)

_primitive = primitives("moyo_helpers.tafl.area_instructions")


@_primitive
def up(area: Area) -> Area:
    raise NotImplementedError


@_primitive
def down(area: Area) -> Area:
    raise NotImplementedError


@_primitive
def slides(pieces: Area, free: Area) -> Area:
    """The free squares that the pieces reach in a straight line of up to 16 squares."""
    raise NotImplementedError


@kernel(inline=True)
def area_in(masks: NDArray[np.uint32], which: int) -> Area:
    return load(masks, which * RANKS, RANKS)


@kernel(inline=True)
def men_of(state: State, side: int, board: Area) -> Area:
    return load(state.lines, 2 * LINES * side, RANKS) & board


@kernel(inline=True)
def only(square: int, board: Area) -> Area:
    return where(load(_ROWS, 0, RANKS) == square >> ROW_SHIFT, board, 0) & 1 << (square & COLUMN)


@kernel(inline=True)
def beside(area: Area) -> Area:
    return area << 1 | area >> 1 | up(area) | down(area)


@kernel(inline=True)
def between(area: Area, one: Area, other: Area) -> Area:
    """The part of the area that has `one` on one side and `other` on the opposite side."""
    along = one << 1 & other >> 1 | one >> 1 & other << 1
    return area & (along | up(one) & down(other) | down(one) & up(other))


@kernel(inline=True)
def across(victims: Area, anvils: Area) -> Area:
    """The squares that have a victim next to them, and an anvil just beyond it."""
    along = (anvils << 1 & victims) << 1 | (anvils >> 1 & victims) >> 1
    return along | up(up(anvils) & victims) | down(down(anvils) & victims)


@kernel(inline=True)
def size_of(area: Area) -> int:
    return total(count(area))
