"""Opening moves by the proverb: first the corners, then enclosures and approaches, then the sides.

Each corner and side is read turned to the lower left. Lines count from 1 at the edge.
"""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from moyo import RatedMove, Reason
from moyo.games.base import opponent
from moyo.games.go import BLACK, EMPTY, PASS, WHITE, Board
from moyo.games.go.points import DIAGONALS, STEPS, point_at
from moyo_helpers.go.openings.dictionary import stones_of

# In points, roughly.
_VALUES = {
    "empty_corner": 14.0,
    "centre": 14.0,
    "approaches": 12.0,
    "encloses": 12.0,
    "three_three": 11.0,
    "pincers": 10.0,
    "big_point": 10.0,
    "wedges": 10.0,
    "extends": 9.0,
    "checks": 9.0,
    "invades": 7.0,
}
_USUAL, _UNUSUAL = 0.4, 0.15  # confidence

# By the lines of a lone corner stone: where it is enclosed or approached, the usual points first.
_AROUND = {
    (4, 4): ((6, 3), (6, 4), (7, 3), (7, 4)),
    (3, 4): ((5, 3), (5, 4), (6, 3), (6, 4)),
    (3, 3): ((5, 4), (6, 4), (6, 3), (5, 3)),
    (3, 5): ((4, 3), (5, 3), (3, 3)),
    (4, 5): ((4, 3), (3, 3)),
}
_USUAL_POINTS = 2
_FIRST_MOVES = ((4, 4), (3, 4), (3, 3), (3, 5), (4, 5))
_SHAPES = {(1, 2): "_knight", (1, 3): "_large_knight", (0, 2): "_one_space", (0, 3): "_two_space"}

_CORNER = 7  # lines
_SMALLEST_WITH_CORNERS = 8
_SMALLEST_WITH_SIDES = 11
_SIDE_LINES = (3, 4)
_HIGHEST_ON_SIDE = 5  # the line
_PINCER = 4  # the furthest from the stone pincered: three spaces
_APPROACH = 3  # the furthest from the stone approached
_EXTENSION = 6  # the longest: five spaces
_BASE = 3  # a two-space extension
_WIDE = 9  # a gap along a side


class _View(NamedTuple):
    """A board turned so that one edge is at the bottom, and one end of it at the left."""

    length: int
    points: dict[tuple[int, int], int]  # by line along the edge, and line up from it


class _Post(NamedTuple):
    """The lowest stone in a column of a side."""

    column: int
    stone: int
    is_own: bool


def big_points(board: Board) -> Iterator[RatedMove]:
    stones = {stone for colour in (BLACK, WHITE) for stone in stones_of(board, colour)}
    crowded = {stone + step for stone in stones for step in (0, *STEPS, *DIAGONALS)}
    smallest = min(board.width, board.height)
    if smallest < _SMALLEST_WITH_CORNERS:
        centre = point_at(board.width // 2, board.height // 2)
        yield from [] if centre in crowded else [_rated(centre, "centre")]
        return
    views = _views(board.width, board.height)
    for view in views:
        yield from _corner(board, view, stones, min(_CORNER, smallest // 2), crowded)
    for view in views[::2] if smallest >= _SMALLEST_WITH_SIDES else ():
        yield from (rated for rated in _side(board, view) if rated.move not in crowded)


def _corner(
    board: Board, view: _View, stones: set[int], reach: int, crowded: set[int]
) -> Iterator[RatedMove]:
    """Only one of each pair of mirror images: the corner's other view gives the other."""
    lines = range(1, reach + 1)
    here = [(x, y) for x in lines for y in lines if view.points[x, y] in stones]
    if not here:
        for rank, place in enumerate(_FIRST_MOVES):
            if max(place) <= reach and view.points[place] not in crowded:
                yield _rated(view.points[place], "empty_corner", is_usual=rank < _USUAL_POINTS)
    elif len(here) == 1:
        (x, y), stone = here[0], view.points[here[0]]
        kind = "encloses" if board[stone] == board.to_move else "approaches"
        for rank, (u, v) in enumerate(_AROUND.get((x, y), ())):
            if (move := view.points[u, v]) not in crowded:
                across, along = sorted((abs(u - x), abs(v - y)))
                shape = _SHAPES.get((across, along), "")
                yield _rated(move, kind, stone, is_usual=rank < _USUAL_POINTS, shape=shape)
    star, inside = view.points[4, 4], [place for place in here if max(place) <= _HIGHEST_ON_SIDE]
    if inside == [(4, 4)] and board[star] == opponent(board.to_move):
        yield _rated(view.points[3, 3], "three_three", star)


def _side(board: Board, view: _View) -> Iterator[RatedMove]:
    posts = []
    for column in range(2, view.length):
        for line in range(2, _HIGHEST_ON_SIDE + 1):
            if board[stone := view.points[column, line]] != EMPTY:
                posts.append(_Post(column, stone, board[stone] == board.to_move))
                break
    approaching = [post for post in posts if _is_approaching(post, posts)]
    for left, right in itertools.pairwise(posts):
        for column in range(left.column + 2, right.column - 1):
            if found := _between(left, right, column, approaching):
                kind, stone, other, is_usual = found
                for line in _SIDE_LINES:
                    yield _rated(view.points[column, line], kind, stone, other, is_usual)


def _is_approaching(post: _Post, posts: list[_Post]) -> bool:
    """Whether it is an opposing stone, with no friend beside it, that stands close to our own."""
    close = [each for each in posts if 0 < abs(each.column - post.column) <= _APPROACH]
    return not post.is_own and bool(close) and all(each.is_own for each in close)


def _between(
    left: _Post, right: _Post, column: int, approaching: list[_Post]
) -> tuple[str, int, int, bool] | None:
    """What a move in a gap is, the stones at the ends that it concerns, and whether it is usual."""
    near, far = sorted((left, right), key=lambda post: abs(post.column - column))
    to_near, to_far = abs(near.column - column), abs(far.column - column)
    if near in approaching and to_near <= _PINCER:
        return "pincers", near.stone, far.stone, True
    if not (near.is_own or far.is_own):
        if to_near > _PINCER and to_far > _PINCER:
            return "wedges", near.stone, far.stone, to_far - to_near <= 2
        return ("invades", near.stone, far.stone, False) if to_far <= _EXTENSION else None
    if to_near + to_far >= _WIDE and to_far - to_near <= 2:
        return "big_point", near.stone, far.stone, to_far - to_near <= 1
    if near.is_own and to_near <= _EXTENSION:
        return "extends", near.stone, far.stone, to_near >= _BASE
    if far.is_own and to_far <= _EXTENSION:
        return ("checks" if to_near <= _APPROACH else "extends"), far.stone, near.stone, True
    return None


def _rated(
    move: int,
    kind: str,
    stone: int = PASS,
    other: int | None = None,
    is_usual: bool = True,
    shape: str = "",
) -> RatedMove:
    reason = Reason(kind + shape, (stone,) if stone != PASS else (), point=other)
    return RatedMove(move, _VALUES[kind], _USUAL if is_usual else _UNUSUAL, (reason,))


@functools.cache
def _views(width: int, height: int) -> list[_View]:
    """Each side from one end, and then from the other."""
    views = []
    for upright, far, backwards in itertools.product((False, True), repeat=3):
        length, depth = (height, width) if upright else (width, height)
        points = {}
        for along, up in itertools.product(range(length), range(depth)):
            x, y = length - 1 - along if backwards else along, depth - 1 - up if far else up
            points[along + 1, up + 1] = int(point_at(y, x) if upright else point_at(x, y))
        views.append(_View(length, points))
    return views
