"""Where a fight may be played: near the stones at stake, and near the weak chains around them."""

import heapq
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.board import Board
from moyo.games.go.points import EDGE, EMPTY, POINTS, STEPS

P = dict(focus=(1.0, 1.0, 1.0, 0.5, 0.1), weak=4)


def focus_on(board: Board, stones: Iterable[int]) -> NDArray[np.float32]:
    """By point, the part of its prior that a move keeps.

    A chain that is short of liberties counts as one point, since all its liberties matter.
    """
    grid = board.grid()
    chain, liberties = grid.chain.tolist(), grid.liberties.tolist()
    focus = np.zeros(POINTS, np.float32)
    waiting = [(0, stone) for stone in sorted(stones)]
    while waiting:
        distance, point = heapq.heappop(waiting)
        if focus[point] or distance >= len(P["focus"]):
            continue
        focus[point] = P["focus"][distance]
        is_weak = board[point] != EMPTY and liberties[chain[point]] <= P["weak"]
        for step in STEPS:
            if board[point + step] != EDGE:
                is_free = is_weak and chain[point + step] == chain[point]
                heapq.heappush(waiting, (distance + (not is_free), point + step))
    return focus
