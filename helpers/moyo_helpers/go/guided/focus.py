"""Where a fight may be played: near the stones at stake, and near the weak chains around them."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.board import Board
from moyo.games.go.points import POINTS
from moyo.games.go.solving.enclosure import wander

P = dict(leak=0.97, through=0.5, weak_through=0.9, weak=3, full=0.3, least=0.01, power=2.0)


def focus_on(board: Board, stakes) -> NDArray[np.float32]:
    grid = board.grid()
    is_weak = grid.liberties[grid.chain] <= P["weak"]
    survival = np.where(
        grid.chain == 0, P["leak"], np.where(is_weak, P["weak_through"], P["through"])
    )
    goal = stakes / stakes.max()
    near = wander(board, goal, survival)
    # All the liberties of a weak chain matter as much as its nearest stone.
    by_chain = np.zeros(POINTS)
    np.maximum.at(by_chain, grid.chain, near * is_weak * (grid.chain > 0))
    near = wander(board, np.maximum(goal, by_chain[grid.chain]), survival)
    return np.where(near > P["least"], np.minimum(near / P["full"], 1) ** P["power"], 0)
