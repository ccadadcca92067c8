"""The last three empty squares, where most of the nodes are.

A mispredicted branch costs more than a move here, so the last two squares are filled in both orders
without asking whether one was enough.
"""

from itertools import takewhile

import numpy as np

from moyo.games.othello.bitboards import (
    AXES,
    COLUMN_A,
    RAYS,
    ROW_1,
    SIDE,
    SQUARES,
    Bitboard,
    final_score,
    flips,
)
from moyo.kernels import kernel
from moyo.kernels.bits import bit, count, highest, lowest, shift_right, without_lowest

_ILLEGAL = 4 * SQUARES  # taken from the score of a move that flips nothing
_LAST_ROW = SQUARES - SIDE
_COLUMN_TO_ROW = 0x0102040810204080  # a factor that copies column a into the last row
_DIAGONALS = (RAYS[:, :AXES] | RAYS[:, AXES:])[:, 2:].copy()  # by square: the two through it


def _enclosed(place: int, line: int) -> int:
    """How many discs a move flips along a full line, whose set bits are the mover's."""
    sides = range(place + 1, SIDE), range(place - 1, -1, -1)
    runs = [list(takewhile(lambda at: not line >> at & 1, side)) for side in sides]
    return sum(len(run) for run, side in zip(runs, sides, strict=True) if len(run) < len(side))


_ENCLOSED = np.array([[_enclosed(at, line) for line in range(2**SIDE)] for at in range(SIDE)], "i1")


@kernel(inline=True)
def last_three(mover: Bitboard, other: Bitboard, bar: int) -> int:
    """A bound on the score, as `search` gives."""
    empty, sign = ~(mover | other), 1
    first, second, third = lowest(empty), lowest(without_lowest(empty)), highest(empty)
    while True:
        best = -_ILLEGAL
        for _ in range(3):
            flipped = flips(mover, other, first)
            if flipped:
                replier, played = other ^ flipped, mover ^ flipped ^ bit(first)
                best = max(best, -_last_two(replier, played, second, third))
                if best > bar:
                    break
            first, second, third = second, third, first
        if best > -_ILLEGAL:
            return sign * best
        if sign < 0:
            return final_score(other, mover)
        mover, other, sign, bar = other, mover, -1, -bar  # a pass


@kernel(inline=True)
def _last_two(mover: Bitboard, other: Bitboard, one: int, another: int) -> int:
    sign = 1
    while True:
        by_one, by_another = flips(mover, other, one), flips(mover, other, another)
        if by_one | by_another:
            return sign * max(
                -_last_one(other ^ by_one, another) - _ILLEGAL * (by_one == 0),
                -_last_one(other ^ by_another, one) - _ILLEGAL * (by_another == 0),
            )
        if sign < 0:
            return final_score(other, mover)
        mover, other, sign = other, mover, -1  # a pass


@kernel(inline=True)
def _last_one(mover: Bitboard, square: int) -> int:
    """If neither side can play on the square, it goes to the one that leads."""
    discs = count(mover)
    gain, loss = _count_flips(mover, square), _count_flips(~mover ^ bit(square), square)
    after_passing = discs - loss + ((loss == 0) & (discs >= SQUARES // 2))
    can_play = gain != 0
    return 2 * (can_play * (discs + gain + 1) + (1 - can_play) * after_passing) - SQUARES


@kernel(inline=True)
def _count_flips(mover: Bitboard, square: int) -> int:
    """On a board that is otherwise full. Multiplying gathers a line in the last row."""
    square &= SQUARES - 1  # which spares numba the test for a negative index
    row, column = square // SIDE, square % SIDE
    down = shift_right((mover >> column & COLUMN_A) * _COLUMN_TO_ROW, _LAST_ROW)
    flipped: int = _ENCLOSED[column, mover >> SIDE * row & ROW_1] + _ENCLOSED[row, down]
    for diagonal in range(2):
        line = shift_right((mover & _DIAGONALS[square, diagonal]) * COLUMN_A, _LAST_ROW)
        flipped += _ENCLOSED[column, line]
    return flipped
