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
from moyo.kernels.vectors import Vector, total

Area: TypeAlias = Vector

RANKS = 32  # lanes: the first power of two that holds the largest board
FEW_RANKS = 16  # lanes that hold most boards, and are twice as quick
_ONE_RANK = np.where(np.arange(2 * RANKS) == RANKS, 2**32 - 1, 0).astype(np.uint32)
_COUNT_BITS = 10

_primitive = primitives("moyo_helpers.tafl.area_instructions")


@_primitive
def load_within(masks: NDArray[np.uint32], start: int, board: Area) -> Area:
    """The part of the board that consecutive masks cover, in as many lanes as `board` has."""
    raise NotImplementedError


@_primitive
def up(area: Area) -> Area:
    raise NotImplementedError


@_primitive
def down(area: Area) -> Area:
    raise NotImplementedError


@_primitive
def slides(pieces: Area, free: Area) -> Area:
    """The free squares that the pieces reach in a straight line."""
    raise NotImplementedError


@kernel(inline=True)
def area_in(masks: NDArray[np.uint32], which: int, board: Area) -> Area:
    return load_within(masks, which * RANKS, board)


@kernel(inline=True)
def men_of(state: State, side: int, board: Area) -> Area:
    return load_within(state.lines, 2 * LINES * side, board)


@kernel(inline=True)
def only(square: int, board: Area) -> Area:
    return load_within(_ONE_RANK, RANKS - (square >> ROW_SHIFT), board) & 1 << (square & COLUMN)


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
def sizes_of(one: Area, two: Area, three: Area) -> tuple[int, int, int]:
    """Three at once, since adding up the lanes is most of the work."""
    sums = total(count(one) | count(two) << _COUNT_BITS | count(three) << 2 * _COUNT_BITS)
    most = (1 << _COUNT_BITS) - 1
    return sums & most, sums >> _COUNT_BITS & most, sums >> 2 * _COUNT_BITS
