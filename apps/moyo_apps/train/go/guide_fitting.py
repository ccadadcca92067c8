"""Fit a reading guide to what the search found, by gradient descent with AdaGrad steps."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.points import POINTS
from moyo.kernels import allocate, kernel
from moyo_helpers.go.tactics.guide import FEATURES, MOST_NOTED, ODDS, PROMISE, UNIT, WIDTH
from moyo_helpers.go.tactics.weights import Weights

_ROW_SPREAD, _OUTPUT_SPREAD = 0.03, 0.25  # of the first weights
_LARGEST_WEIGHT = 127 * UNIT
_PROMISE_WEIGHT = 0.5  # in the error, against the chance of winning
_CENTRING = 0.004  # keeps a node's promises from drifting up or down together
_OUTPUT_RATE = 0.002  # of the rows' rate, since every move teaches the outputs
_DAMPING = 0.02  # of a row's first steps
_MEMORY = 0.8  # of earlier gradients, from one round to the next
_NEGLIGIBLE = 5e-4  # a gradient


class Lessons(NamedTuple):
    """Nodes of a search. Each but `starts` has a row for every edge."""

    starts: NDArray[np.int64]  # by node, and one more: its first edge
    features: NDArray[np.int16]  # as the guide logs them
    chance: NDArray[np.float32]  # of winning
    trust: NDArray[np.float32]  # in that chance
    share: NDArray[np.float32]  # of its node's promise


class _Pupil:
    rows: Annotated[NDArray[np.float32], 2 * FEATURES, WIDTH]
    squares: Annotated[NDArray[np.float32], 2 * FEATURES]  # of each row's gradients so far
    outputs: Annotated[NDArray[np.float32], 2, 2, WIDTH]
    position: Annotated[NDArray[np.float32], WIDTH]
    position_blame: Annotated[NDArray[np.float32], WIDTH]
    move_blame: Annotated[NDArray[np.float32], WIDTH]
    hidden: Annotated[NDArray[np.float32], POINTS, WIDTH]  # by move
    chance: Annotated[NDArray[np.float64], POINTS]
    promise: Annotated[NDArray[np.float64], POINTS]


class Fitting:
    def __init__(self, chance: np.random.Generator) -> None:
        self._chance, self._pupil = chance, allocate(_Pupil)
        self._pupil.rows[:] = chance.normal(0, _ROW_SPREAD, self._pupil.rows.shape)
        self._pupil.outputs[:] = chance.normal(0, _OUTPUT_SPREAD, self._pupil.outputs.shape)

    def study(self, rounds: list[Lessons], rate: float) -> None:
        pupil = self._pupil
        pupil.squares[:] *= _MEMORY
        for lessons in rounds:
            _study(pupil, lessons, self._chance.permutation(len(lessons.starts) - 1), rate)
        pupil.rows[:] = pupil.rows.clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT)

    def weights(self) -> Weights:
        return Weights.rounded(self._pupil.rows, self._pupil.outputs)


@kernel
def _study(pupil: _Pupil, lessons: Lessons, order: NDArray[np.int64], rate: float) -> None:
    for node in order:
        first, count = lessons.starts[node], lessons.starts[node + 1] - lessons.starts[node]
        shared = lessons.features[first, : lessons.features[first, -1]]
        outputs, total = pupil.outputs[shared[0] // FEATURES], 0.0
        pupil.position[:] = pupil.position_blame[:] = 0
        _add_rows(pupil, pupil.position, shared)
        for move in range(count):
            _guess(
                pupil, move, lessons.features[first + move, len(shared) : MOST_NOTED - 1], outputs
            )
            total += pupil.promise[move]
        for move in range(count):
            edge, share = first + move, pupil.promise[move] / total
            odds_error = lessons.trust[edge] * (pupil.chance[move] - lessons.chance[edge])
            promise_error = _PROMISE_WEIGHT * (share - lessons.share[edge])
            promise_error += _CENTRING * share * np.log2(total)
            if abs(odds_error) + abs(promise_error) >= _NEGLIGIBLE:
                errors = np.float32(odds_error), np.float32(promise_error)
                _blame(pupil, pupil.hidden[move], outputs, errors, rate)
                own = lessons.features[edge, len(shared) : MOST_NOTED - 1]
                _step(pupil, pupil.move_blame, own, rate)
        _step(pupil, pupil.position_blame, shared, rate)


@kernel
def _add_rows(pupil: _Pupil, sums: NDArray[np.float32], features: NDArray[np.int16]) -> None:
    for feature in features:
        if feature:
            row = pupil.rows[feature]
            for unit in range(len(sums)):
                sums[unit] += row[unit]


@kernel
def _guess(
    pupil: _Pupil, move: int, features: NDArray[np.int16], outputs: NDArray[np.float32]
) -> None:
    hidden, odds, promise = pupil.hidden[move], 0.0, 0.0
    for unit in range(WIDTH):
        hidden[unit] = pupil.position[unit]
    _add_rows(pupil, hidden, features)
    for unit in range(WIDTH):
        hidden[unit] = max(hidden[unit], np.float32(0))
        odds += hidden[unit] * outputs[ODDS, unit]
        promise += hidden[unit] * outputs[PROMISE, unit]
    pupil.chance[move], pupil.promise[move] = 1 / (1 + np.exp2(-odds)), np.exp2(promise)


@kernel
def _blame(
    pupil: _Pupil,
    hidden: NDArray[np.float32],
    outputs: NDArray[np.float32],
    errors: tuple[np.float32, np.float32],
    rate: float,
) -> None:
    """Pass a move's errors back to the sums of its rows, and correct the outputs."""
    odds, promise, step = outputs[ODDS], outputs[PROMISE], np.float32(rate * _OUTPUT_RATE)
    for unit in range(len(hidden)):
        blame = (errors[0] * odds[unit] + errors[1] * promise[unit]) * np.float32(hidden[unit] > 0)
        pupil.move_blame[unit] = blame
        pupil.position_blame[unit] += blame
        odds[unit] -= step * errors[0] * hidden[unit]
        promise[unit] -= step * errors[1] * hidden[unit]


@kernel
def _step(
    pupil: _Pupil, blame: NDArray[np.float32], features: NDArray[np.int16], rate: float
) -> None:
    square = np.float32(0)
    for unit in range(WIDTH):
        square += blame[unit] * blame[unit]
    for feature in features:
        if feature:
            pupil.squares[feature] += square / WIDTH
            row = pupil.rows[feature]
            step = np.float32(rate / np.sqrt(pupil.squares[feature] + _DAMPING))
            for unit in range(len(blame)):
                row[unit] -= step * blame[unit]
