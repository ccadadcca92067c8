"""Points and moves. a1, at the bottom left, is row 0 and column 0.

A move that puts a piece down is its point. One that moves a piece has its origin in higher bits.
"""

import re
from string import ascii_lowercase

from moyo.errors import MoyoError
from moyo.kernels.primitives import portable

MAX_SIZE = 16
POINTS = MAX_SIZE * MAX_SIZE

_POINT = "([a-p])(1[0-6]|[1-9])"
_MOVE = re.compile(f"{_POINT}(?:-?{_POINT})?")


@portable
def point_at(row: int, column: int) -> int:
    return row * MAX_SIZE + column


@portable
def move_between(row: int, column: int, to_row: int, to_column: int) -> int:
    return (point_at(row, column) + 1) * POINTS + point_at(to_row, to_column)


@portable
def origin_of(move: int) -> tuple[int, int]:
    """The row and column that a piece leaves."""
    return divmod(move // POINTS - 1, MAX_SIZE)


@portable
def destination_of(move: int) -> tuple[int, int]:
    """The row and column of a point, or of where a piece lands."""
    return divmod(move % POINTS, MAX_SIZE)


def ends_of(move: int) -> list[tuple[int, int]]:
    return [origin_of(move), destination_of(move)] if move >= POINTS else [divmod(move, MAX_SIZE)]


def name_of(move: int) -> str:
    return "-".join(f"{ascii_lowercase[column]}{row + 1}" for row, column in ends_of(move))


def move_named(name: str) -> int:
    if not (match := _MOVE.fullmatch(name.lower())):
        raise MoyoError(f"{name[:20]!r} is not a move; write one like c1 or b2-b3")
    start = int(match[2]) - 1, ascii_lowercase.index(match[1])
    if not match[3]:
        return point_at(*start)
    return move_between(*start, int(match[4]) - 1, ascii_lowercase.index(match[3]))
