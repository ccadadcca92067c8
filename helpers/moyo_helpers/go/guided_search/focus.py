"""Where a fight may be played: wherever a random walk soon finds the stones at stake.

Stones hinder the walk, so the eye space counts in full and the far side of a wall hardly at all.
"""

import numpy as np

from moyo.games.go.board import Board
from moyo.games.go.points import POINTS
from moyo.games.go.solving.enclosure import ByPoint, wander

WEAK_LIBERTIES = 3
# The chance that the walk goes on from a point:
PAST_EMPTY, PAST_WEAK_STONE, PAST_STONE = 0.97, 0.9, 0.5
# The chance of finding the stones, at which a move keeps all its prior, and none.
FULL, LEAST, LEAST_IF_TIGHT = 0.3, 0.01, 0.1


def focus_on(board: Board, stakes: ByPoint, is_tight: bool = False) -> ByPoint:
    """By point, the part of its prior that a move keeps. Tight suits a group with no way out."""
    grid = board.grid()
    is_stone = grid.chain > 0
    is_weak = is_stone & (grid.liberties[grid.chain] <= WEAK_LIBERTIES)
    survival = np.select([is_weak, is_stone], [PAST_WEAK_STONE, PAST_STONE], PAST_EMPTY)
    goal = stakes / stakes.max()
    # All the liberties of a weak chain matter as much as its nearest stone.
    by_chain = np.zeros(POINTS)
    np.maximum.at(by_chain, grid.chain, is_weak * wander(board, goal, survival))
    near = wander(board, np.maximum(goal, by_chain[grid.chain]), survival)
    least, power = (LEAST_IF_TIGHT, 2) if is_tight else (LEAST, 1)
    return np.where(near > least, np.minimum(near / FULL, 1) ** power, 0)
