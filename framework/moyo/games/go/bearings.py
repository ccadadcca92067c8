"""Where a move stands in relation to the edge and to groups of stones."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point, opponent
from moyo.games.go.board import Board
from moyo.games.go.points import DIAGONALS, EMPTY, STEPS, STRIDE, coordinates, point_at

Mask = NDArray[np.bool_]  # by point

_LOWEST_CAPPED = 3  # a line
_SHORT_JUMP = 3  # steps along the lines: a knight's move, or a two-point jump


def line_of(board: Board, point: int) -> int:
    """1 on the edge."""
    column, row = coordinates(point)
    return 1 + min(column, row, board.width - 1 - column, board.height - 1 - row)


def steps(one: int, other: int) -> int:
    """Along the lines."""
    (x, y), (other_x, other_y) = coordinates(one), coordinates(other)
    return abs(x - other_x) + abs(y - other_y)


def nearest(point: int, stones: Sequence[Point]) -> Point:
    return min(stones, key=lambda stone: steps(point, stone))


def steps_to(point: int, stones: Sequence[Point]) -> int:
    return min(steps(point, stone) for stone in stones)


def grown(points: Mask) -> Mask:
    """These points and their neighbours."""
    larger = points.copy()
    for step in (1, STRIDE):
        larger[step:] |= points[:-step]
        larger[:-step] |= points[step:]
    return larger


def is_cap(board: Board, move: int, stones: Sequence[Point]) -> bool:
    """A one-point jump ahead of the stones, straight towards the centre, touching nothing."""
    if any(board[move + step] != EMPTY for step in STEPS + DIAGONALS):
        return False
    head = max(line_of(board, stone) for stone in stones)
    return _LOWEST_CAPPED <= head < line_of(board, move) and any(
        move + 2 * step in stones and line_of(board, move + 2 * step) == head for step in STEPS
    )


def is_led_to(board: Board, move: int, stones: Sequence[Point]) -> bool:
    """Whether a stone reaches the point by a step or a short jump, with no enemy in the way."""
    x, y = coordinates(move)
    for stone in stones:
        if steps(move, stone) <= _SHORT_JUMP:
            column, row = coordinates(stone)
            between = [
                board[point_at(c, r)]
                for c in range(min(x, column), max(x, column) + 1)
                for r in range(min(y, row), max(y, row) + 1)
            ]
            is_diagonal = abs(x - column) == abs(y - row)  # a hane goes round one enemy
            if between.count(opponent(board[stone])) <= is_diagonal:
                return True
    return False


def lies_between(move: int, one: Sequence[Point], other: Sequence[Point]) -> bool:
    """Whether the nearest stones of the two are on opposite sides of the move."""
    (x, y), (one_x, one_y) = coordinates(move), coordinates(nearest(move, one))
    other_x, other_y = coordinates(nearest(move, other))
    return (one_x - x) * (other_x - x) + (one_y - y) * (other_y - y) < 0
