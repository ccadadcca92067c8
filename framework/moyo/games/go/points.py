"""Points and colours. A point has the same number and name on every size of board."""

import re

from moyo.errors import MoyoError
from moyo.games.base import Point

EMPTY, BLACK, WHITE, EDGE = range(4)

MIN_SIZE, MAX_SIZE = 2, 19
STRIDE = MAX_SIZE + 2  # the widest board plus a border, so no step needs a bounds check
POINTS = STRIDE * STRIDE
STEPS = (-STRIDE, -1, 1, STRIDE)
DIAGONALS = (-STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1)
AROUND = STEPS + DIAGONALS

# Both lie in the border, so they can index any array of points.
PASS = Point(0)
NOWHERE = Point(1)  # what a kernel says for None

COLUMNS = "ABCDEFGHJKLMNOPQRST"
_NAME = re.compile(r"([A-HJ-T])([1-9]|1[0-9])", re.ASCII | re.IGNORECASE)


def point_at(column: int, row: int) -> Point:
    """Columns count from the left and rows from the bottom: A1 is (0, 0)."""
    return Point((row + 1) * STRIDE + column + 1)


def coordinates(point: int) -> tuple[int, int]:
    row, column = divmod(point, STRIDE)
    return column - 1, row - 1


def distance(point: int, other: int) -> int:
    """In lines: the greater of the columns and the rows between two points."""
    return max(abs(point // STRIDE - other // STRIDE), abs(point % STRIDE - other % STRIDE))


def point_name(point: int) -> str:
    if point == PASS:
        return "pass"
    column, row = coordinates(point)
    if not (0 <= column < MAX_SIZE and 0 <= row < MAX_SIZE):
        return f"({point:d}, off the board)"
    return f"{COLUMNS[column]}{row + 1}"


def parse_point(name: str) -> Point:
    """The point with this name, such as D4, or PASS."""
    if name.lower() == "pass":
        return PASS
    if not (match := _NAME.fullmatch(name)):
        raise MoyoError(f"{name[:20]!r} is not a point; write one like D4 (there is no column I)")
    return point_at(COLUMNS.index(match[1].upper()), int(match[2]) - 1)
