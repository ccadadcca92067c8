"""Filling in leaves: a prior for each, and the outcome of one playout."""

import threading

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.leaf import Leaf, Leaves
from moyo.games.go.points import BLACK, PASS, POINTS, WHITE
from moyo.games.go.scoring import mark_surrounded
from moyo.kernels import allocate_many, kernel
from moyo_helpers.go.playouts.playout import Playout, advance, begin
from moyo_helpers.go.playouts.policy import choose
from moyo_helpers.go.playouts.shapes import shape_code, urgent_shapes

_MOVES_PER_POINT = 3  # ends a playout that is caught in a long cycle


class Evaluation(threading.local):
    """Call it with leaves, from any thread."""

    def __init__(self) -> None:
        self._playouts = allocate_many(Playout, 1)
        self._urgent = urgent_shapes()

    def __call__(self, leaves: Leaves) -> None:
        _evaluate(leaves, self._playouts, self._urgent)


@kernel
def _evaluate(leaves: Leaves, playouts: np.recarray, urgent: NDArray[np.uint8]) -> None:
    for index in range(len(leaves)):
        leaf, playout = leaves[index], playouts[0]
        begin(playout, leaf.grid, leaf.recent[0], leaf.seed)
        for point in range(POINTS):
            leaf.policy[point] = leaf.legal[point]
            if point > 1 and leaf.legal[point]:
                leaf.policy[point] += 3 * urgent[shape_code(leaf.grid.colour, point)]
        if leaf.removes_dead or leaf.passes < 2:
            _play_out(playout, urgent)
        _count(playout, leaf)


@kernel
def _play_out(playout: Playout, urgent: NDArray[np.uint8]) -> None:
    passes = 0
    for _ in range(_MOVES_PER_POINT * playout.grid.width * playout.grid.height):
        move = choose(playout, urgent)
        advance(playout, move)
        passes = passes + 1 if move == PASS else 0
        if passes == 2:
            return


@kernel
def _count(playout: Playout, leaf: Leaf) -> None:
    mark_surrounded(playout.grid.colour, playout.owner, playout.queue)
    player, lead = leaf.grid.to_move, 0.0
    for point in range(POINTS):
        owner = playout.owner[point]
        leaf.ownership[point] = (owner == player) - (owner == BLACK + WHITE - player)
        leaf.played[point] = playout.played[point]
        lead += leaf.ownership[point]
    sign = 1 if player == BLACK else -1
    lead -= sign * leaf.komi
    if leaf.territory:
        lead -= sign * leaf.stone_lead + 0.5
    leaf.score, leaf.score_spread, leaf.has_played = lead, 0.0, True
    leaf.win_rate = 1.0 if lead > 0 else 0.0 if lead < 0 else 0.5
