"""The moves that players leave out before they count: the last borders and neutral points."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from moyo.games.base import Edit, Point, opponent
from moyo.games.go import BLACK, EMPTY, WHITE, Board
from moyo.games.go.points import AROUND, EDGE
from moyo.games.go.scoring import area_of, connected
from moyo.games.go.types.territory import Ownership
from moyo_helpers.go.territory.filling import Filling
from moyo_helpers.go.territory.opinion import Evaluate
from moyo_helpers.go.territory.threats import TooTangled, revives

_OWNED = 0.6  # ownership, from which an open point is somebody's
_MOST_NEUTRAL_POINTS = 60  # with more, the game is far from over


def finish(
    board: Board, dead: frozenset[Point], ownership: Ownership, guides: Sequence[Evaluate]
) -> Board:
    """The board as it would be counted. The dead stones are still on it, unless they had to go."""
    if not board.rules.removes_dead or (board.over and not board.rules.territory):
        return board
    area = area_of(board, dead)
    owner = {p: area[p] or _likely_owner(board, dead, p, ownership) for p in board.points}
    borders = [
        point
        for point in board.points
        if area[point] == EMPTY != owner[point]
        and board[point] == EMPTY
        and not revives(board, dead, point, owner[point])
        and any(owner[near] != owner[point] for near in board.neighbours(point))
    ]
    neutral = [
        point
        for region in connected(p for p in board.points if owner[p] == board[p] == EMPTY)
        if not any(_is_open(board, point) for point in region)
        for point in region
    ]
    # Korean servers count the board as it stands, with no protective move that was overlooked.
    if board.rules.name == "japanese" and len(neutral) <= _MOST_NEUTRAL_POINTS:
        owners = np.array([owner.get(Point(point), EMPTY) for point in range(len(area))], np.int8)
        with suppress(TooTangled):
            board = Filling(board, dead, owners, sorted(neutral + borders)).filled(guides)
    return board.after(Edit(tuple((p, owner[p]) for p in borders if board[p] == EMPTY)))


def _likely_owner(board: Board, dead: frozenset[Point], point: Point, ownership: Ownership) -> int:
    if point in dead:
        return opponent(board[point])
    player = BLACK if ownership[point] > 0 else WHITE
    reached = any(board[p] == opponent(player) and p not in dead for p in board.neighbours(point))
    return player if abs(ownership[point]) > _OWNED and not reached else EMPTY


def _is_open(board: Board, point: Point) -> bool:
    """Whether there is no stone near, so that the point is unplayed rather than neutral."""
    return all(board[point + step] in (EMPTY, EDGE) for step in AROUND)
