"""Star points, and the fixed handicaps that GTP puts on them."""

from collections.abc import Iterable

from moyo.errors import MoyoError
from moyo.games.base import Point, Step, Turn
from moyo.games.go.points import BLACK, PASS, WHITE, point_at

_SMALLEST = 7  # lines, for any star points
_FOURTH_LINE_FROM = 12  # lines; smaller boards use the third


def most_fixed_stones(width: int, height: int) -> int:
    if min(width, height) < _SMALLEST:
        return 0
    has_middle = all(lines % 2 and lines > _SMALLEST for lines in (width, height))
    return 9 if has_middle else 4


def fixed_handicap(width: int, height: int, stones: int) -> list[Point]:
    most = most_fixed_stones(width, height)
    if not 2 <= stones <= most:
        allowed = f"2 to {most} fixed stones" if most else "no fixed handicap"
        raise MoyoError(f"invalid number of stones: a {width}x{height} board takes {allowed}")
    (left, centre, right), (low, middle, high) = _lines(width), _lines(height)
    corners = [(left, low), (right, high), (left, high), (right, low)]
    sides = [(left, middle), (right, middle), (centre, low), (centre, high)]
    on_centre = stones > 4 and stones % 2
    places = (corners + sides)[: stones - on_centre] + [(centre, middle)] * on_centre
    return [point_at(column, row) for column, row in places]


def star_points(width: int, height: int) -> list[Point]:
    most = most_fixed_stones(width, height)
    shown = 5 if most == 9 and min(width, height) < 15 else most
    return fixed_handicap(width, height, shown) if shown else []


def _lines(lines: int) -> tuple[int, int, int]:
    margin = 3 if lines >= _FOURTH_LINE_FROM else 2
    return margin, lines // 2, lines - 1 - margin


def opening_stones(steps: Iterable[Step | None]) -> int:
    """If White answers Black's run of stones with a run of her own, it is a setup, not a game."""
    stones = replies = 0
    for step in steps:
        side = step.side if isinstance(step, Turn) and step.move != PASS else None
        if side == BLACK and not replies:
            stones += 1
        elif side == WHITE and not replies:
            replies = 1
        else:
            replies += side == WHITE
            break
    return stones if stones >= 2 and replies < 2 else 0
