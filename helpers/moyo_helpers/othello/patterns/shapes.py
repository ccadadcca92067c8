"""The shapes that are looked up, and which row of the tables each of them reads.

A position is seen in eight views, one for each symmetry. In each view the squares of a shape are
the digits of a number, and that is the row. All shapes in all views are worked out at once, one
to a lane, which is about as quick as updating them move by move.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from moyo.games.othello.bitboards import SIDE, SQUARES, SYMMETRIES, Bitboard, transformed
from moyo.kernels import kernel
from moyo.kernels.bits import bit, lowest
from moyo.kernels.primitives import primitives
from moyo.kernels.vectors import Vector, load, pick, resize, spread, where

# A square is empty, the mover's or the other's.
_DISC_PICTURES = """
    xxxxxxxx  xxxxx...  xxx.....  ........  ........  ..xxx...  xx......  xx......
    .x....x.  xxxxx...  xxx.....  xxxxxxxx  ........  ..xxx...  .x......  x.x.....
    ........  ........  xxx.....  ........  xxxxxxxx  ..xxx...  ..x.....  ...x....
    ........  ........  ........  ........  ........  ........  ...x....  ....x...
    ........  ........  ........  ........  ........  ........  ....x...  .....x..
    ........  ........  ........  ........  ........  ........  .....x..  ......x.
    ........  ........  ........  ........  ........  ........  ......x.  .......x
    ........  ........  ........  ........  ........  ........  .......x  ........
"""
# A square can be played by neither side, the mover, the other, or both.
_ACCESS_PICTURES = """
    xxx.....  ..xxx...
    xxx.....  ..xx....
    ........  ..x.....
"""
_DISC_STATES, _ACCESS_STATES = 3, 4
_DISC_DIGITS, _ACCESS_DIGITS = 5, 3  # that fit in a byte; a shape has up to twice as many


def _squares_in(pictures: str) -> list[list[int]]:
    boards = zip(*(line.split() for line in pictures.strip().splitlines()), strict=True)
    return [[at for at, mark in enumerate("".join(rows)) if mark == "x"] for rows in boards]


def _lanes(
    shapes: Sequence[list[int]], states: int, digits: int, first: int
) -> tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.int32], int]:
    """By digit and lane, the square and a mask that blanks a spare digit. Then the first row of
    each lane's table, and the first row after them all."""
    squares = np.zeros((2 * digits, SYMMETRIES, len(shapes)), np.uint8)
    masks = np.zeros_like(squares)
    for number, shape in enumerate(shapes):
        masks[: len(shape), :, number] = 0xFF
        for view in range(SYMMETRIES):
            squares[: len(shape), view, number] = [lowest(transformed(bit(s), view)) for s in shape]
    starts = np.cumsum([first, *(states ** len(shape) for shape in shapes)], dtype=np.int32)
    return squares, masks, np.tile(starts[:-1], SYMMETRIES), int(starts[-1])


# Three rows are common to all views: for the numbers of empty squares and of each side's moves.
PHASES = SQUARES + 1  # one for each number of empty squares
MOVER_MOBILITY, OTHER_MOBILITY, COMMON_ROWS = PHASES, PHASES + SQUARES, PHASES + 2 * SQUARES

_DISC_SHAPES, _ACCESS_SHAPES = _squares_in(_DISC_PICTURES), _squares_in(_ACCESS_PICTURES)
DISC_SHAPES, ACCESS_SHAPES = len(_DISC_SHAPES), len(_ACCESS_SHAPES)
DISC_LANES, ACCESS_LANES = SYMMETRIES * DISC_SHAPES, SYMMETRIES * ACCESS_SHAPES
_DISC_SQUARES, _DISC_MASKS, _DISC_STARTS, _FIRST_ACCESS = _lanes(
    _DISC_SHAPES, _DISC_STATES, _DISC_DIGITS, COMMON_ROWS
)
_ACCESS_SQUARES, _ACCESS_MASKS, _ACCESS_STARTS, ROWS = _lanes(
    _ACCESS_SHAPES, _ACCESS_STATES, _ACCESS_DIGITS, _FIRST_ACCESS
)

_ROW_SHIFTS = SIDE * np.arange(SIDE)
_ROW_OF = np.arange(SQUARES, dtype=np.uint8) // SIDE
_BIT_OF = 1 << np.arange(SQUARES, dtype=np.uint8) % SIDE
_ONES = np.ones(SQUARES, np.uint8)


@primitives("moyo_helpers.othello.patterns.instructions")
def listed(vector: Vector) -> Sequence[int]:
    """Lanes of 32 bits on the stack, from where a loop reads them faster than from registers."""
    raise NotImplementedError


@kernel(inline=True)
def disc_rows(mover: Bitboard, other: Bitboard) -> Vector:
    """By view and then by shape."""
    board = _by_square(mover) + 2 * _by_square(other)
    low = high = load(_DISC_MASKS, 0, DISC_LANES) & 0
    for digit in range(_DISC_DIGITS):
        low = low * _DISC_STATES + _disc_digit(board, _DISC_DIGITS - 1 - digit)
        high = high * _DISC_STATES + _disc_digit(board, 2 * _DISC_DIGITS - 1 - digit)
    number = resize(high, 16) * _DISC_STATES**_DISC_DIGITS + resize(low, 16)
    return load(_DISC_STARTS, 0, DISC_LANES) + resize(number, 32)


@kernel(inline=True)
def access_rows(mover_moves: Bitboard, other_moves: Bitboard) -> Vector:
    board = _by_square(mover_moves) + 2 * _by_square(other_moves)
    rows = load(_ACCESS_STARTS, 0, ACCESS_LANES)
    for digit in range(2 * _ACCESS_DIGITS):
        squares = load(_ACCESS_SQUARES, digit * ACCESS_LANES, ACCESS_LANES)
        states = pick(board, squares) & load(_ACCESS_MASKS, digit * ACCESS_LANES, ACCESS_LANES)
        rows += resize(states, 32) << 2 * digit
    return rows


@kernel(inline=True)
def _disc_digit(board: Vector, digit: int) -> Vector:
    squares = load(_DISC_SQUARES, digit * DISC_LANES, DISC_LANES)
    return pick(board, squares) & load(_DISC_MASKS, digit * DISC_LANES, DISC_LANES)


@kernel(inline=True)
def _by_square(squares: Bitboard) -> Vector:
    """A byte for each square: 1 for these, and 0 for the rest."""
    rows = resize(spread(squares, SIDE) >> load(_ROW_SHIFTS, 0, SIDE), 8)
    is_set = pick(rows, load(_ROW_OF, 0, SQUARES)) & load(_BIT_OF, 0, SQUARES) != 0
    return where(is_set, load(_ONES, 0, SQUARES), 0)
