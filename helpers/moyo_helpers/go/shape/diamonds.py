"""Nested patterns round a point, from its 8 neighbours to 140 points. Only some have a weight.

Each diamond is hashed in all eight orientations at once, and the sum of their squares names it
whichever way it faces. A diamond is known only if the one inside it is, so a walk outwards stops at
the first stranger.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid
from moyo.games.go.points import EDGE, EMPTY, MAX_SIZE, STRIDE
from moyo.kernels import kernel

# How far out each diamond reaches, by `distance`.
_RADII = (3, 4, 5, 6, 7, 8, 10, 12, 14)
SIZES = len(_RADII)
_REACH = _RADII[-1] // 2
_WIDTH = MAX_SIZE + 2 * _REACH
_WINDOW = 2 * _REACH + 1

# A diamond may also note where one other point lies.
ALONE, AFTER_LAST_MOVE, AFTER_OWN_MOVE, AROUND_LAST_MOVE = range(4)
FAMILIES = 4

_MOST_LIBERTIES = 4
_STATES = 2 + 2 * _MOST_LIBERTIES  # empty, off the board, then each side's stones by liberties
_LIBERTIES_SEEN = {2: 4, 3: 3, 4: 2, 5: 2}  # by distance; further off, only colour counts
_HALF = 2**32 - 1
_SLOT_SHIFT, _CHECK_SHIFT, _CHECKS = 32, 16, 2**16 - 1
_WORDS = 4  # each holds the hashes of two orientations


def distance(rows: NDArray[np.int64], columns: NDArray[np.int64]) -> NDArray[np.int64]:
    """2 to a neighbour, 3 to a diagonal, 4 by a one-space jump and 5 by a knight's move."""
    return np.asarray(abs(rows) + abs(columns) + np.maximum(abs(rows), abs(columns)))


def _oriented(numbers: NDArray[np.uint32]) -> NDArray[np.int64]:
    """From a number for each cell of the window and state, those of all orientations."""
    ways = [np.rot90(way, turns) for way in (numbers, numbers.swapaxes(0, 1)) for turns in range(4)]
    return np.stack(ways, axis=-1).astype("<u4", order="C").view("<i8").astype(np.int64)


def _tables() -> tuple[NDArray[np.int64], ...]:
    rows, columns = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
    distances = distance(rows, columns)
    # The raw stream of a bit generator is the same in every version of numpy.
    dice = np.random.PCG64(_WINDOW).random_raw((_WINDOW, _WINDOW, _STATES + FAMILIES))
    stones, marks = np.split(dice.astype(np.uint32), [_STATES], axis=-1)
    for (row, column), away in np.ndenumerate(distances):
        by_liberties = stones[row, column, 2:].reshape(2, _MOST_LIBERTIES)
        most = _LIBERTIES_SEEN.get(int(away), 1)
        by_liberties[:, most:] = by_liberties[:, most - 1, None]
    ends = np.array([(distances <= radius).sum() - 1 for radius in _RADII])
    outwards = np.argsort(distances, axis=None, kind="stable")[1 : ends[-1] + 1]
    hashes = _oriented(stones).reshape(-1, _STATES, _WORDS)[outwards]
    return (rows * _WIDTH + columns).flat[outwards], ends, hashes, _oriented(marks)


_OFFSETS, _ENDS, _HASHES, _MARKS = _tables()


class Diamonds:
    cells: Annotated[NDArray[np.uint8], _WIDTH * _WIDTH]  # states, as the mover sees them
    strangers: Annotated[NDArray[np.int64], FAMILIES]  # the name that ended each walk, or 0
    count: int
    slots: Annotated[NDArray[np.int32], FAMILIES * SIZES]  # of those that are known


@kernel
def lay_out(diamonds: Diamonds, grid: Grid) -> None:
    diamonds.cells[:] = 1
    for point in range((grid.height + 1) * STRIDE):
        colour = grid.colour[point]
        if colour != EDGE:
            liberties = min(grid.liberties[grid.chain[point]], _MOST_LIBERTIES)
            stone = 1 + _MOST_LIBERTIES * (colour != grid.to_move) + liberties
            diamonds.cells[_cell(point)] = 0 if colour == EMPTY else stone


@kernel
def walk(
    diamonds: Diamonds, checks: NDArray[np.uint16], family: int, centre: int, marked: int
) -> None:
    """Add the slots of the known diamonds round the centre. `marked` is within their reach."""
    rows, columns = marked // STRIDE - centre // STRIDE, marked % STRIDE - centre % STRIDE
    mark = _MARKS[_REACH + rows, _REACH + columns, family]
    first, second, third, fourth = mark[0], mark[1], mark[2], mark[3]
    middle, start = _cell(centre), 0
    for size in range(SIZES):
        for place in range(np.uint64(start), np.uint64(_ENDS[size])):
            words = _HASHES[place, diamonds.cells[np.uint64(middle + _OFFSETS[place])]]
            first, second = first ^ words[0], second ^ words[1]
            third, fourth = third ^ words[2], fourth ^ words[3]
        start = _ENDS[size]
        name = _squares(first) + _squares(second) + _squares(third) + _squares(fourth)
        slot = slot_of(checks, name)
        if not checks[slot]:
            diamonds.strangers[family] = name
            return
        diamonds.slots[diamonds.count] = slot
        diamonds.count += 1


@kernel(inline=True)
def slot_of(checks: NDArray[np.uint16], name: int) -> int:
    """Where a diamond is in the table, or else the free slot where it would go.

    The table's length is a power of two, and it has a free slot. 0 marks one.
    """
    last, check = len(checks) - 1, check_of(name)
    slot = ((name >> _SLOT_SHIFT) ^ name) & last
    while checks[slot] != check and checks[slot] != 0:
        slot = (slot + 1) & last
    return slot


@kernel(inline=True)
def check_of(name: int) -> int:
    return max((name >> _CHECK_SHIFT) & _CHECKS, 1)


@kernel(inline=True)
def _squares(word: int) -> int:
    low, high = word & _HALF, (word >> 32) & _HALF
    return low * low + high * high


@kernel(inline=True)
def _cell(point: int) -> int:
    return (point // STRIDE + _REACH - 1) * _WIDTH + point % STRIDE + _REACH - 1
