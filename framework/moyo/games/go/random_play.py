"""Random moves that spare one's own eyes, so that a game of them ends."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point
from moyo.games.go.board import Board
from moyo.games.go.grid import Grid, is_suicide, other
from moyo.games.go.points import DIAGONALS, EDGE, PASS, POINTS, STEPS
from moyo.kernels import kernel


def random_move(board: Board, seed: int, avoid: Iterable[int] = ()) -> Point:
    """A legal move that is neither suicide nor fills an eye, or PASS if there is none."""
    legal = board.legal_mask()
    legal[[move for move in avoid if move in board]] = 0
    return Point(_pick(board.grid(), legal, seed))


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
