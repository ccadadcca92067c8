"""Weaker opponents that still play natural moves.

The upper levels search less. The lower ones draw a move from the evaluator's policy, ever more
carelessly, though never one that it finds absurd. All finish the game as the full search does.
"""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from moyo.blackboard.choice import Candidate, Choice
from moyo.games.go.points import PASS
from moyo_helpers.go.search.searching import Search

FULL_STRENGTH = 10
PLAYOUTS_PER_VISIT = 16  # that an evaluator needs if it plays games out
JUDGING_VISITS = 16  # enough to know when to pass
LEAST_ODDS = 1e-3  # against the likeliest move
SETTLED = 0.9  # the ownership beyond which only the likeliest move is worth drawing


class Level(NamedTuple):
    visits: int
    temperature: float = 0.0  # if it is 0, the search chooses


LEVELS = {
    1: Level(JUDGING_VISITS, 2.4),
    2: Level(JUDGING_VISITS, 1.55),
    3: Level(JUDGING_VISITS, 1.15),
    4: Level(JUDGING_VISITS, 0.75),
    5: Level(JUDGING_VISITS, 0.3),
    6: Level(5),
    7: Level(12),
    8: Level(45),
    9: Level(200),
}


def play_at(level: Level, search: Search, pool: Executor, most_visits: float, seed: int) -> Choice:
    search.run(pool, min(most_visits, level.visits))
    visits = level.visits if search.ending.is_open else max(level.visits, JUDGING_VISITS)
    search.run(pool, min(most_visits, visits * (PLAYOUTS_PER_VISIT if search.rave else 1)))
    if level.temperature and search.ending.is_open:
        return search.choice(lambda candidates: _draw(candidates, search, level.temperature, seed))
    return search.choice()


def _draw(
    candidates: Sequence[Candidate], search: Search, temperature: float, seed: int
) -> Candidate:
    """A move by the policy, with the search's figures for it, or else for the position."""
    policy, ownership = search.policy, search.ownership()
    weights = policy * search.ending.allowed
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
