"""Weaker opponents that still play natural moves.

The upper levels search less. The lower ones draw a move from the evaluator's policy, ever more
carelessly, though never one that it finds absurd. All finish the game as the full search does.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from moyo.blackboard.choice import Candidate
from moyo.games.go.points import PASS
from moyo_helpers.go.search.root import ByMove, Mask

FULL_STRENGTH = 10
PLAYOUTS_PER_VISIT = 16  # that an evaluator needs if it plays games out
LEAST_ODDS = 1e-3  # against the likeliest move
SETTLED = 0.9  # the ownership beyond which only the likeliest move is worth drawing


class Level(NamedTuple):
    visits: int
    temperature: float = 0.0  # if it is 0, the search chooses


LEVELS = {
    1: Level(16, 2.4),
    2: Level(16, 1.7),
    3: Level(16, 1.3),
    4: Level(16, 1.0),
    5: Level(16, 0.7),
    6: Level(16, 0.3),
    7: Level(10),
    8: Level(40),
    9: Level(200),
}


def draw_move(
    candidates: Sequence[Candidate],
    policy: ByMove,
    allowed: Mask,
    ownership: np.ndarray,
    temperature: float,
    seed: int,
) -> Candidate:
    """A move by the policy, with the search's figures for it, or else for the position."""
    weights = policy * allowed
    weights[PASS] = 0
    if not weights.any():
        return candidates[0]
    odds = weights / weights.max()
    odds[(odds < LEAST_ODDS) | ((np.abs(ownership) > SETTLED) & (odds < 1))] = 0
    odds **= 1 / temperature
    move = int(np.random.default_rng(seed).choice(len(odds), p=odds / odds.sum()))
    unsearched = candidates[0]._replace(
        move=move, visits=0, prior=float(policy[move]), lower_bound=0.0, line=(move,)
    )
    return next((candidate for candidate in candidates if candidate.move == move), unsearched)
