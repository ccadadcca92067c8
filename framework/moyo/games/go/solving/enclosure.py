"""How shut in each stone is, measured by random walks."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.bearings import line_of
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, EDGE, EMPTY, POINTS, STEPS, WHITE

ByPoint = NDArray[np.float64]

_WALK = 30  # steps
_OPEN_DISTANCE = 2  # the open board is further than this from any stone ...
_OPEN_LINE = 2  # ... and at least this far in from the edge
_FREE = 0.2  # a stone whose walks get out this much more often than the least is an outside one
_LEAST = 0.02
_NEIGHBOURS = (np.arange(POINTS) + np.array(STEPS)[:, None]) % POINTS


def wander(board: Board, goal: ByPoint, survival: ByPoint) -> ByPoint:
    """By point, how much of `goal` a walk from there finds. It goes on with chance `survival`."""
    on_board = np.frombuffer(board.stones, np.uint8) != EDGE
    share = survival * on_board / np.maximum(on_board[_NEIGHBOURS].sum(0), 1)
    found = np.zeros(POINTS)
    for _ in range(_WALK):
        found = np.maximum(goal, share * found[_NEIGHBOURS].sum(0))
    return found


def enclosure(board: Board) -> ByPoint:
    """By stone: 1 for the most shut in, and nearly 0 for those that face the open board."""
    colours = np.frombuffer(board.stones, np.uint8)
    near = is_stone = (colours == BLACK) | (colours == WHITE)
    for _ in range(_OPEN_DISTANCE):
        near = near | near[_NEIGHBOURS].any(0)
    is_open = (colours == EMPTY) & ~near
    for point in board.points:
        is_open[point] &= line_of(board, point) > _OPEN_LINE
    freedom = np.zeros(POINTS)
    for colour, enemy in ((BLACK, WHITE), (WHITE, BLACK)):
        freedom += (colours == colour) * wander(board, 1.0 * is_open, 1.0 * (colours != enemy))
    least = freedom[is_stone].min(initial=1.0)
    shut_in: ByPoint = is_stone * np.clip(1 - (freedom - least) / _FREE, _LEAST, 1)
    return shut_in
