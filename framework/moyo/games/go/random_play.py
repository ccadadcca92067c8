"""Random moves: those that let a game end, and those that vary the openings of a match."""

import functools
import random
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point
from moyo.games.go.board import Board
from moyo.games.go.grid import Grid, is_suicide, other
from moyo.games.go.points import DIAGONALS, EDGE, PASS, POINTS, STEPS, coordinates, point_at
from moyo.kernels import kernel

_LINES = range(2, 5)  # the third to the fifth, counted from 0 at the edge
_ROOM = 4  # stones keep a quarter of the board's side apart, where they can


def random_move(board: Board, seed: int, avoid: Iterable[int] = ()) -> Point:
    """A legal move that is neither suicide nor fills an eye, or PASS if there is none."""
    legal = board.legal_mask()
    legal[[move for move in avoid if move in board]] = 0
    return Point(_pick(board.grid(), legal, seed))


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


@kernel
def is_eye(grid: Grid, point: int, player: int) -> bool:
    """Whether an empty point is walled in by the player, and is not a false eye."""
    for step in STEPS:
        if grid.colour[point + step] != player and grid.colour[point + step] != EDGE:
            return False
    enemies = on_edge = 0
    for step in DIAGONALS:
        enemies += grid.colour[point + step] == other(player)
        on_edge |= grid.colour[point + step] == EDGE
    return enemies + on_edge < 2


@kernel
def _pick(grid: Grid, legal: NDArray[np.uint8], seed: int) -> int:
    legal[PASS] = count = 0
    for point in range(POINTS):
        if legal[point] and (
            is_eye(grid, point, grid.to_move) or is_suicide(grid, point, grid.to_move)
        ):
            legal[point] = 0
        count += legal[point]
    skip = seed % max(count, 1)
    for point in range(POINTS):
        skip -= legal[point]
        if skip < 0:
            return point
    return PASS
