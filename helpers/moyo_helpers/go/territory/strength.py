"""How likely each group is to live, by its surroundings and by what the readers found.

The odds are a logistic regression, fitted to a large network's ownership in professional games.
Strength and influence depend on each other, so they are found by turns.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from moyo.games.go import Board, Chain, Group, LifeAndDeath, Tactics
from moyo.games.go.points import POINTS
from moyo.games.go.types.life_and_death import Status
from moyo.kernels import allocate
from moyo_helpers.go.territory.influence import Field, field_of
from moyo_helpers.go.territory.surroundings import MEASURES, Paths, measure_all
from moyo_helpers.go.territory.weights import weights_of

FEATURES = (
    *("base", "air", "friends", "liberties", "stones"),  # the logarithm of one more than each
    "constant",
    *("captured", "capturable"),  # the share of its stones
    *("read as alive", "read as dead"),
)
_CONSTANT, _CAPTURED, _CAPTURABLE, _ALIVE, _DEAD = range(MEASURES, len(FEATURES))
_READ_AS = {Status.ALIVE: _ALIVE, Status.SEKI: _ALIVE, Status.DEAD: _DEAD}
_ROUNDS = 2


def strengths(
    board: Board,
    groups: Sequence[Group | Chain],
    tactics: Tactics | None,
    life: LifeAndDeath | None,
) -> list[float]:
    """By group."""
    weights = weights_of("strength", FEATURES)
    return list(_chances(features(board, groups, tactics, life, weights), weights).tolist())


def features(
    board: Board,
    groups: Sequence[Group | Chain],
    tactics: Tactics | None,
    life: LifeAndDeath | None,
    weights: NDArray[np.float32],
) -> NDArray[np.float32]:
    """By group and feature. The weights give a first idea of how strong its neighbours are."""
    number = numbered([group.stones for group in groups])
    rows = np.zeros((len(groups) + 1, len(FEATURES)), np.float32)
    rows[:, _CONSTANT] = 1
    for fight in tactics.fights if tactics else ():
        row = number[fight.stones[0]]
        share = len(fight.stones) / len(groups[row - 1].stones)
        rows[row, _CAPTURABLE if fight.defence.outcome else _CAPTURED] += share
    for fate in life or ():
        if fate.status in _READ_AS:
            rows[number[fate.stones[0]], _READ_AS[fate.status]] = 1
    strength = 1 - rows[:, _CAPTURED]
    for _ in range(_ROUNDS):
        rows[:, :MEASURES] = np.log1p(measured(field_of(board, strength[number]), number))
        strength = _chances(rows, weights)
    return rows[1:]


def _chances(rows: NDArray[np.float32], weights: NDArray[np.float32]) -> NDArray[np.float32]:
    chances: NDArray[np.float32] = 1 / (1 + np.exp(-(rows * weights).sum(1)))
    return chances


def log_odds(measures: NDArray[np.float32]) -> float:
    """What a group's surroundings add to its odds of living."""
    return float((np.log1p(measures) * weights_of("strength", FEATURES)[:MEASURES]).sum())


def numbered(groups: Sequence[Sequence[int]]) -> NDArray[np.int16]:
    """By point: the place of its group in the list, from 1, or 0."""
    number = np.zeros(POINTS, np.int16)
    number[[stone for stones in groups for stone in stones]] = [
        place for place, stones in enumerate(groups, 1) for _ in stones
    ]
    return number


def measured(field: Field, number: NDArray[np.int16]) -> NDArray[np.float32]:
    """By group number and measure."""
    measures = np.zeros((number.max() + 1, MEASURES), np.float32)
    measure_all(field, number, allocate(Paths), measures)
    return measures
