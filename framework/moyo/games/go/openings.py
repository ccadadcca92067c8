"""Random moves that a player might open with, so that the games of a match differ."""

import functools
import random

from moyo.games.base import Point
from moyo.games.go.board import Board
from moyo.games.go.points import coordinates, point_at
from moyo.games.go.random_play import random_move

_LINES = range(2, 5)  # the third to the fifth, counted from 0 at the edge
_ROOM = 4  # stones keep a quarter of the board's side apart, where they can


def opening_move(board: Board, chance: random.Random) -> Point:
    """A move in a corner, or in the middle of a small board, away from the other stones."""
    legal, stones = board.legal_mask(), [coordinates(stone) for stone in board.pieces()]
    free = [point for point in _sensible_points(board.width, board.height) if legal[point]]
    if not free:
        return random_move(board, chance.getrandbits(31))
    enough = min(board.width, board.height) // _ROOM

    def room(point: int) -> int:
        x, y = coordinates(point)
        return min((max(abs(x - column), abs(y - row)) for column, row in stones), default=enough)

    chance.shuffle(free)
    return next((point for point in free if room(point) >= enough), None) or max(free, key=room)


@functools.cache
def _sensible_points(width: int, height: int) -> list[Point]:
    return [point_at(column, row) for row in _lines(height) for column in _lines(width)]


def _lines(length: int) -> list[int]:
    """Those at a good height from the nearer edge. A small board has to use lower ones."""
    lowest = min(_LINES.start, max(length - 3, 0) // 2)
    return [line for line in range(length) if lowest <= min(line, length - 1 - line) < _LINES.stop]
