"""Squares and colours. a1, at the top left, is 0; h1 is 7 and h8 is 63."""

from moyo.errors import MoyoError
from moyo.games.base import Point
from moyo.games.othello.bitboards import SIDE, SQUARES

EMPTY, BLACK, WHITE = range(3)  # nobody, and the first and second sides
PASS = Point(SQUARES)

NAMES = (*(column + row for row in "12345678" for column in "abcdefgh"), "pass")  # by move
_BY_NAME = {name: Point(move) for move, name in enumerate(NAMES)} | {"pa": PASS, "ps": PASS}

ROWS = [[Point(row * SIDE + column) for column in range(SIDE)] for row in range(SIDE)]


def square_name(square: int) -> str:
    return NAMES[square] if 0 <= square <= PASS else f"({square:d}, off the board)"


def parse_square(name: str) -> Point:
    """The square with this name, such as f5, or PASS."""
    if name.lower() not in _BY_NAME:
        raise MoyoError(f"{name[:20]!r} is not a square; write one from a1 to h8")
    return _BY_NAME[name.lower()]
