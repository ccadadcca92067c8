"""Filling in leaves: the outcome of one playout for each."""

import threading

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import other
from moyo.games.go.leaf import Leaf, Leaves
from moyo.games.go.points import BLACK, EMPTY, NOWHERE, PASS, POINTS, STEPS
from moyo.games.go.scoring import mark_surrounded
from moyo.kernels import dtype_of, kernel
from moyo_helpers.go.playouts.fights import bent_four, first_liberty
from moyo_helpers.go.playouts.playout import Playout, advance, begin
from moyo_helpers.go.playouts.policy import choose

_MOVES_PER_POINT = 3  # ends a playout that is caught in a long cycle


class Evaluation(threading.local):
    """Call it with leaves, from any thread: each has a workspace of its own."""

    def __init__(self, keenness: NDArray[np.uint8]) -> None:
        self._arguments = (np.zeros(1, dtype_of(Playout)), keenness)

    def __call__(self, leaves: Leaves) -> None:
        _evaluate(np.asarray(leaves), *self._arguments)


@kernel
def _evaluate(
    leaves: NDArray[np.void], playouts: NDArray[np.void], keenness: NDArray[np.uint8]
) -> None:
    playout = playouts[0]
    for index in range(len(leaves)):
        leaf = leaves[index]
        begin(playout, leaf.grid, leaf.recent[0], leaf.seed)
        if leaf.removes_dead or leaf.passes < 2:
            _play_out(playout, keenness)
        if leaf.territory and _take_bent_fours(playout):
            _play_out(playout, keenness)
        _count(playout, leaf)


@kernel
def _play_out(playout: Playout, keenness: NDArray[np.uint8]) -> None:
    passes = 0
    for _ in range(_MOVES_PER_POINT * playout.grid.width * playout.grid.height):
        move = choose(playout, keenness)
        advance(playout, move)
        passes = passes + 1 if move == PASS else 0
        if passes == 2:
            return


@kernel
def _take_bent_fours(playout: Playout) -> bool:
    """A playout leaves bent four in the corner as a seki, but territory rules call it dead."""
    grid, taken = playout.grid, False
    for corner in range(4):
        victim = bent_four(grid, corner)
        if victim != NOWHERE and grid.liberties[grid.chain[victim]] == 2:
            for _ in range(2):
                grid.to_move = other(grid.colour[victim])
                advance(playout, first_liberty(grid, victim, NOWHERE))
            taken = True
    return taken


@kernel
def _count(playout: Playout, leaf: Leaf) -> None:
    mark_surrounded(playout.grid.colour, playout.owner, playout.queue)
    player, area = leaf.grid.to_move, 0
    for point in range(POINTS):
        owned = (playout.owner[point] == player) - (playout.owner[point] == other(player))
        leaf.ownership[point], leaf.played[point] = owned, playout.played[point]
        area += owned
    sign = 1 if player == BLACK else -1
    lead = area - sign * leaf.komi
    if leaf.territory:  # which is area, less a point for each stone played in the real game
        lead -= sign * leaf.stone_lead + _neutral_lead(playout, leaf)
    leaf.score, leaf.score_spread, leaf.has_played = lead, 0.0, True
    leaf.win_rate = 1.0 if lead > 0 else 0.0 if lead < 0 else 0.5


@kernel
def _neutral_lead(playout: Playout, leaf: Leaf) -> float:
    """How many more of the remaining neutral points the playout gave to the side to move."""
    if leaf.passes < 2:
        return 0.5  # the last of them, half of the time
    lead = 0.0
    for point in range(POINTS):
        if leaf.grid.colour[point] == EMPTY and playout.owner[point] != EMPTY:
            borders = False
            for step in STEPS:
                borders |= playout.owner[point + step] == other(playout.owner[point])
            lead += borders * leaf.ownership[point]
    return lead
