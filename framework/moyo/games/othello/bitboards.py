"""The rules on bitboards: a1 is bit 0, h1 bit 7 and h8 bit 63.

A bitboard is a signed word (see `moyo.kernels.bits`), and a position is the discs of the side to
move and of the other side. Everything here can be called from Python and from kernels, except what
takes vectors. Those work on a position in each lane; the rest put a direction in each lane.
"""

from typing import TypeAlias

import numpy as np

from moyo.kernels import kernel
from moyo.kernels.bits import (
    bit,
    count,
    leading_zeros,
    members,
    mix,
    shift_left,
    shift_right,
    signed,
    swap_bytes,
    word_of,
)
from moyo.kernels.primitives import portable
from moyo.kernels.vectors import Vector, load, spread, union, where

Bitboard: TypeAlias = int

SIDE = 8
SQUARES = SIDE * SIDE
SYMMETRIES = 8
AXES = 4  # along a row, down a column, and the two diagonals

START_BLACK, START_WHITE = word_of((28, 35)), word_of((27, 36))
CORNERS = word_of((0, 7, 56, 63))
COLUMN_A = 0x0101010101010101
COLUMN_H = signed(COLUMN_A << 7)
ROW_1 = 0xFF
ROW_8 = signed(ROW_1 << 56)
EDGES = COLUMN_A | COLUMN_H | ROW_1 | ROW_8
_INNER_COLUMNS = ~(COLUMN_A | COLUMN_H)
_SALTS = tuple(map(signed, (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93)))
_H8 = bit(SQUARES - 1)

_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # in rows and columns, towards h8
_STEPS = np.array([rows * SIDE + columns for rows, columns in _DIRECTIONS])
# Where a disc has a square on both sides of it, so can be flipped along that axis.
_FLANKABLE = np.array([_INNER_COLUMNS, ~(ROW_1 | ROW_8), ~EDGES, ~EDGES])


def _ray(square: int, rows: int, columns: int) -> Bitboard:
    row, column = divmod(square, SIDE)
    reached = ((row + rows * far, column + columns * far) for far in range(1, SIDE))
    return word_of(r * SIDE + c for r, c in reached if 0 <= r < SIDE and 0 <= c < SIDE)


# By square: the four rays towards h8, then the four towards a1.
RAYS = np.array(
    [
        [
            _ray(square, way * rows, way * columns)
            for way in (1, -1)
            for rows, columns in _DIRECTIONS
        ]
        for square in range(SQUARES)
    ]
)
_FROM_A1 = np.array([word_of(step * far for far in range(1, SIDE)) for step in _STEPS.tolist()])
_FROM_H8 = np.array([word_of(SQUARES - 1 - at for at in members(ray)) for ray in _FROM_A1.tolist()])
# By axis: the squares that have a neighbour towards h8, and towards a1.
_HAS_NEXT, _HAS_PREVIOUS = np.array(
    [word_of(np.flatnonzero(rays).tolist()) for rays in RAYS.T]
).reshape(2, AXES)


@kernel(inline=True)
def _beyond_runs(mover: Vector, flankable: Vector, step: Vector | int) -> Vector:
    """The squares just past a run of flankable discs that starts next to one of the mover's."""
    twice = step + step
    up, down = flankable & mover << step, flankable & mover >> step
    up |= flankable & up << step
    down |= flankable & down >> step
    pairs_up = flankable & flankable << step
    pairs_down = pairs_up >> step
    for _ in range(2):  # a run is at most six discs long
        up |= pairs_up & up << twice
        down |= pairs_down & down >> twice
    return up << step | down >> step


@kernel(inline=True)
def moves(mover: Bitboard, other: Bitboard) -> Bitboard:
    """The squares where the mover can play."""
    flankable = load(_FLANKABLE, 0, AXES) & other
    reached = _beyond_runs(spread(mover, AXES), flankable, load(_STEPS, 0, AXES))
    return union(reached) & ~(mover | other)


@kernel(inline=True)
def moves_in_lanes(mover: Vector, other: Vector) -> Vector:
    reached = mover ^ mover
    for axis in range(AXES):
        reached |= _beyond_runs(mover, other & _FLANKABLE[axis], _STEPS[axis])
    return reached & ~(mover | other)


@kernel(inline=True)
def _enclosed(mover: Vector, other: Vector, up: Vector, down: Vector) -> Vector:
    """In each lane, the runs enclosed on a ray towards h8 and on one towards a1, and their ends."""
    # On each ray, the run of the other's discs ends at the nearest square that is not theirs.
    stops = up & ~other
    run_up = up & (stops ^ stops - 1)
    run_down = down & ~(~_H8 >> leading_zeros(down & ~other | 1))  # bit 0 keeps the shift under 64
    return where(run_up & mover != 0, run_up, 0) | where(run_down & mover != 0, run_down, 0)


@kernel(inline=True)
def flips(mover: Bitboard, other: Bitboard, square: int) -> Bitboard:
    """The discs that a move on this empty square flips: none if it is illegal.

    The position after it is `other ^ flipped, mover ^ flipped ^ bit(square)`.
    """
    up, down = load(RAYS, 2 * AXES * square, AXES), load(RAYS, 2 * AXES * square + AXES, AXES)
    return other & union(_enclosed(spread(mover, AXES), spread(other, AXES), up, down))


@kernel(inline=True)
def flips_in_lanes(mover: Vector, other: Vector, square: Vector) -> Vector:
    flipped = mover ^ mover
    for axis in range(AXES):
        # These rays run on round the rim, but no run of flankable discs does.
        up, down = _FROM_A1[axis] << square, _FROM_H8[axis] >> (square ^ SQUARES - 1)
        flipped |= _enclosed(mover, other & _FLANKABLE[axis], up, down)
    return flipped & other


@portable
def final_score(mover: Bitboard, other: Bitboard) -> int:
    """The mover's lead in discs when the game is over. Empty squares go to the winner."""
    mine, theirs = count(mover), count(other)
    if mine == theirs:
        return 0
    return SQUARES - 2 * theirs if mine > theirs else 2 * mine - SQUARES


@portable
def key_of(mover: Bitboard, other: Bitboard) -> int:
    """A hash of 64 bits."""
    return mix(mix(mover ^ _SALTS[0], _SALTS[1]) ^ other, _SALTS[2])


@portable
def neighbours(squares: Bitboard) -> Bitboard:
    """The squares that touch any of these, in the eight directions."""
    beside = shift_left(squares & ~COLUMN_H, 1) | shift_right(squares & ~COLUMN_A, 1)
    rows = squares | beside
    return beside | shift_left(rows, SIDE) | shift_right(rows, SIDE)


@portable
def frontier(discs: Bitboard, other: Bitboard) -> Bitboard:
    """Those of `discs` that touch an empty square."""
    return discs & neighbours(~(discs | other))


@kernel(inline=True)
def stable(discs: Bitboard, other: Bitboard) -> Bitboard:
    """Those of `discs` that can be shown never to flip. There may be more.

    A disc is safe along an axis if that line is full, or if it has the rim or a stable disc of its
    own colour on one side. It is stable if it is safe along all four.
    """
    step, flankable = load(_STEPS, 0, AXES), load(_FLANKABLE, 0, AXES)
    up = down = spread(~(discs | other), AXES)  # grow into the lines that have an empty square
    room_up, room_down = load(_HAS_PREVIOUS, 0, AXES), load(_HAS_NEXT, 0, AXES)
    far = step
    for _ in range(3):
        up |= room_up & up << far
        down |= room_down & down >> far
        room_up &= room_up << far
        room_down &= room_down >> far
        far += far
    exposed = (up | down) & flankable
    found = 0
    while True:
        known = spread(found, AXES)
        more = discs & ~union(exposed & ~(known << step | known >> step))
        if more == found:
            return found
        found = more


@portable
def _exchange(squares: Bitboard, lower: Bitboard, distance: int) -> Bitboard:
    """Exchange the bits of `lower` with those that far above them."""
    differing = (squares ^ shift_right(squares, distance)) & lower
    return squares ^ differing ^ shift_left(differing, distance)


@portable
def transformed(squares: Bitboard, symmetry: int) -> Bitboard:
    """Under one of the symmetries. Bit 0 mirrors a-h, bit 1 mirrors 1-8, then bit 2 transposes."""
    if symmetry & 1:
        squares = _exchange(squares, 0x5555555555555555, 1)
        squares = _exchange(squares, 0x3333333333333333, 2)
        squares = _exchange(squares, 0x0F0F0F0F0F0F0F0F, 4)
    if symmetry & 2:
        squares = swap_bytes(squares)
    if symmetry & 4:
        squares = _exchange(squares, 0x00AA00AA00AA00AA, 7)
        squares = _exchange(squares, 0x0000CCCC0000CCCC, 14)
        squares = _exchange(squares, 0x00000000F0F0F0F0, 28)
    return squares


INVERSE = (0, 1, 2, 3, 4, 6, 5, 7)  # by symmetry: the one that undoes it
