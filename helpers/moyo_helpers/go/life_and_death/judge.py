"""The judge: who is likely to win a fight, and which moves to try first.

It adds up the rows of weights that the `features` name, for each point and for the whole fight,
and cuts each sum off at zero. A point's sum gives its move a score, and all the sums together give
the odds. Each side to move has its own weights, which `moyo train life` fits by self-play.
"""

import functools
import math
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.arrays import read_arrays, write_arrays
from moyo.games.go.points import PASS, POINTS
from moyo.kernels import kernel
from moyo.kernels.rows import WIDTH, blank, dot, load, store, where_positive
from moyo_helpers.go.life_and_death.features import (
    FIGHT_ROWS,
    POINT_ROWS,
    ROWS_PER_POINT,
    Features,
    describe,
    shape_numbers,
)
from moyo_helpers.go.life_and_death.rules import DEFENDER, Table
from moyo_helpers.go.point_sets.sets import Points, only, some

BUNDLED = Path(__file__).with_name("judge.npz")
_UNIT = 1 / 40  # of a stored weight, which is a byte

# Where each kind of row starts, after those of the points.
CONTEXT = POINT_ROWS  # the whole fight's facts, as they bear on each point
SUMMARY = CONTEXT + FIGHT_ROWS  # the same facts, as they bear on the odds
MIXING = SUMMARY + FIGHT_ROWS  # from the points' sums to the summary
MOVE_SCORE, PASS_SCORE, ODDS = range(MIXING + WIDTH, MIXING + WIDTH + 3)
ROWS = ODDS + 1  # for each side
POOLING = 1 / 8  # keeps the sum over all points about as large as a single point's

POOLED, SUMMED = POINTS, POINTS + 1  # places in `Judge.sums`


class Judge:
    weights: Annotated[NDArray[np.float32], 2 * ROWS, WIDTH]
    features: Features
    sums: Annotated[NDArray[np.float32], POINTS + 2, WIDTH]  # by place in `features.point`
    # The moves that the side to move may play, and the logarithm of each one's probability.
    moves: int
    move: Annotated[NDArray[np.int16], POINTS]
    prior: Annotated[NDArray[np.float64], POINTS]
    place: Annotated[NDArray[np.int16], POINTS]  # in `sums`


def equip(judge: Judge) -> None:
    """Give a new judge the bundled weights."""
    if not judge.features.shapes[-1]:
        judge.features.shapes[:], judge.weights[:] = shape_numbers(), _bundled()


@functools.cache
def _bundled() -> NDArray[np.float32]:
    return np.asarray(read_arrays(BUNDLED, "a judge")["weights"] * _UNIT, np.float32)


def save_weights(path: Path, weights: NDArray[np.float32]) -> None:
    write_arrays(path, {"weights": np.rint(weights / _UNIT).clip(-127, 127).astype(np.int8)})


@kernel
def appraise(
    judge: Judge, frame: Table, own: Points, foe: Points, ko: Points, side: int, threats: int
) -> float:
    """The logarithm of the odds that the side to move wins a fight that is undecided."""
    found, weights, base = judge.features, judge.weights, side * ROWS
    describe(found, frame, own, foe, ko, side, threats)
    context = summary = pooled = blank()
    for fact in range(found.facts):
        context += load(weights, base + CONTEXT + found.fight_rows[fact])
        summary += load(weights, base + SUMMARY + found.fight_rows[fact])
    for index in range(found.points):
        total = context
        for row in range(ROWS_PER_POINT):
            total += load(weights, base + found.point_rows[index, row])
        total = where_positive(total, total)
        store(judge.sums, index, total)
        pooled += total
    store(judge.sums, POOLED, pooled * POOLING)
    for column in range(WIDTH):
        summary += load(weights, base + MIXING + column) * float(judge.sums[POOLED, column])
    summary = where_positive(summary, summary)
    store(judge.sums, SUMMED, summary)
    return dot(summary, load(weights, base + ODDS))


@kernel
def list_moves(judge: Judge, ko: Points, side: int, threats: int) -> None:
    """Score the moves of the position that was last appraised, likeliest first."""
    found, base = judge.features, side * ROWS
    has_threat = threats > 0 if side == DEFENDER else threats < 0
    judge.moves = 0
    for index in range(found.points):
        point = found.point[index]
        if found.playable[index] and (has_threat or not some(only(point) & ko)):
            _insert(judge, point, index, base + MOVE_SCORE)
    if side == DEFENDER or (some(ko) and not has_threat):
        _insert(judge, PASS, SUMMED, base + PASS_SCORE)
    total = 0.0
    for index in range(judge.moves):
        total += math.exp(judge.prior[index] - judge.prior[0])
    shift = judge.prior[0] + math.log(total)
    for index in range(judge.moves):
        judge.prior[index] -= shift


@kernel
def _insert(judge: Judge, move: int, place: int, row: int) -> None:
    score, slot = dot(load(judge.sums, place), load(judge.weights, row)), judge.moves
    judge.moves += 1
    while slot > 0 and judge.prior[slot - 1] < score:
        judge.move[slot], judge.place[slot] = judge.move[slot - 1], judge.place[slot - 1]
        judge.prior[slot] = judge.prior[slot - 1]
        slot -= 1
    judge.move[slot], judge.place[slot], judge.prior[slot] = move, place, score
