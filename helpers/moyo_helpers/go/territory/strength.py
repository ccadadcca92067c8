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

# Log odds, for the logarithm of one more than each measure.
_BASE, _AIR, _FRIENDS, _LIBERTIES, _STONES = 1.28, 0.45, 0.7, 0.55, 0.35
_WEIGHTS = np.array([_BASE, _AIR, _FRIENDS, _LIBERTIES, _STONES], np.float32)
_CONSTANT = -1.35
_CAPTURED, _CAPTURABLE = -1.8, -0.85  # whoever moves first; if the attacker does
_READ_AS = {Status.ALIVE: 0.2, Status.SEKI: 1.5, Status.DEAD: -0.7}
_ROUNDS = 2


def strengths(
    board: Board,
    groups: Sequence[Group | Chain],
    tactics: Tactics | None,
    life: LifeAndDeath | None,
) -> list[float]:
    """By group."""
    number = numbered([group.stones for group in groups])
    evidence = np.full(len(groups) + 1, _CONSTANT, np.float32)
    strength = np.ones(len(groups) + 1, np.float32)
    for fight in tactics.fights if tactics else ():
        row = number[fight.stones[0]]
        share = len(fight.stones) / len(groups[row - 1].stones)
        evidence[row] += share * (_CAPTURABLE if fight.defence.outcome else _CAPTURED)
        strength[row] -= share * (not fight.defence.outcome)
    for fate in life or ():
        evidence[number[fate.stones[0]]] += _READ_AS.get(fate.status, 0)
    for _ in range(_ROUNDS):
        measures = measured(field_of(board, strength[number]), number)
        strength = 1 / (1 + np.exp(-evidence - log_odds(measures)))
    return list(strength[1:].tolist())


def log_odds(measures: NDArray[np.float32]) -> NDArray[np.float32]:
    """What a group's surroundings add to its odds of living."""
    odds: NDArray[np.float32] = (np.log1p(measures) * _WEIGHTS).sum(-1)
    return odds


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
