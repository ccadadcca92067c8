"""SGF's names for points: two letters, counted from the top left."""

import functools
from string import ascii_lowercase

from moyo.games.base import Turn
from moyo.games.go.points import BLACK, EMPTY, PASS, WHITE, coordinates, point_at

SIDES = {"B": BLACK, "W": WHITE}
SETUP_COLOURS = {"AE": EMPTY, "AB": BLACK, "AW": WHITE}
_PASSES = ("", "tt", "pass")


@functools.cache
def points_by_name(width: int, height: int) -> dict[str, int]:
    return {
        across + down: point_at(column, height - 1 - row)
        for row, down in enumerate(ascii_lowercase[:height])
        for column, across in enumerate(ascii_lowercase[:width])
    }


def points_in(value: str, width: int, height: int) -> list[int]:
    """A point, or the rectangle between two; nothing if it is off the board."""
    known = points_by_name(width, height)
    first, _, last = value.partition(":")
    if first not in known or (last or first) not in known:
        return []
    if not last:
        return [known[first]]
    columns, rows = zip(coordinates(known[first]), coordinates(known[last]), strict=True)
    return [
        point_at(column, row)
        for row in range(min(rows), max(rows) + 1)
        for column in range(min(columns), max(columns) + 1)
    ]


@functools.cache
def names_by_point(width: int, height: int) -> dict[int, str]:
    return {point: name for name, point in points_by_name(width, height).items()}


@functools.cache
def turns_by_text(width: int, height: int) -> dict[str, Turn]:
    """Every move on this board, by its text, such as B[pd]."""
    moves = points_by_name(width, height) | dict.fromkeys(_PASSES, PASS)
    return {
        f"{letter}[{name}]": Turn(side, move)
        for letter, side in SIDES.items()
        for name, move in moves.items()
    }
