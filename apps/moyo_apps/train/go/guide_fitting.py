"""Fit a reading guide to what the search found, by Adam."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.kernels import kernel
from moyo.kernels.rows import WIDTH, Row, blank, load, store, where_positive
from moyo.kernels.structs import allocate_large
from moyo_helpers.go.tactics.layers import (
    AROUND,
    BIAS,
    FIRST_LAYER,
    FIRST_OUTPUT,
    LAYER_ROWS,
    LAYERS,
    MOST_ITEMS,
    NOTES,
    ODDS,
    OWN,
    PROMISE,
    ROWS,
    WHOLE,
    Picture,
    Table,
    Thought,
    guess,
    output_row,
    pooling,
    think,
    times,
)
from moyo_helpers.go.tactics.weights import Weights

_BATCH = 256  # nodes
_FEATURE_SPREAD, _LAYER_SPREAD, _OUTPUT_SPREAD = 0.05, 0.04, 0.1  # of the first weights
_PROMISE_WEIGHT = 0.5  # in the error, against the chance of winning
_CENTRING = 0.004  # keeps a node's promises from drifting up or down together
_MOMENTUM, _SMOOTHING = np.float32(0.9), np.float32(0.995)
_DAMPING = np.float32(1e-4)  # of the squared slopes, so that rare features take smaller steps
_HAIR = np.float32(1e-12)  # keeps unused rows' averages from fading to slow, subnormal numbers
_DECAY = np.float32(0.02)  # of the weights, for each unit of the rate


class Lessons(NamedTuple):
    """Nodes of a search. Each but `starts` has a row for every item of their pictures."""

    starts: NDArray[np.int64]  # by node, and one more: its first item
    items: Picture
    chance: NDArray[np.float32]  # of winning
    trust: NDArray[np.float32]  # in that chance
    share: NDArray[np.float32]  # of its node's promise; 0 if the item is no move


class _Pupil:
    weights: Annotated[Table, ROWS, WIDTH]
    turned: Annotated[Table, ROWS, WIDTH]  # the layers' matrices, transposed
    slopes: Annotated[Table, ROWS, WIDTH]
    mean: Annotated[Table, ROWS, WIDTH]
    square: Annotated[Table, ROWS, WIDTH]
    thought: Thought
    # By item: the slope of the error along its state, and along what a layer adds to that.
    blame: Annotated[Table, MOST_ITEMS, WIDTH]
    passed: Annotated[Table, MOST_ITEMS, WIDTH]
    promise: Annotated[NDArray[np.float64], MOST_ITEMS]


class Fitting:
    def __init__(self, chance: np.random.Generator) -> None:
        self._chance, self._pupil = chance, allocate_large(_Pupil)
        weights = self._pupil.weights
        weights[1:] = chance.normal(0, 1, (ROWS - 1, WIDTH))
        weights[:FIRST_LAYER] *= _FEATURE_SPREAD
        weights[FIRST_LAYER:FIRST_OUTPUT] *= _LAYER_SPREAD
        weights[FIRST_OUTPUT:] *= _OUTPUT_SPREAD
        self._pupil.square[:] = 1

    def study(self, rounds: Sequence[Lessons], nodes: int, rate: float) -> NDArray[np.float64]:
        """Learn from so many nodes, drawn at random.

        Returns the mean errors: of the chances, squared, and of the promise, in bits.
        """
        errors = []
        for number in self._chance.integers(len(rounds), size=nodes // _BATCH + 1):
            batch = self._chance.integers(len(rounds[number].starts) - 1, size=_BATCH)
            errors.append(_study(self._pupil, rounds[number], batch, rate))
        return np.asarray(np.mean(errors, axis=0))

    def weights(self) -> Weights:
        return Weights.rounded(self._pupil.weights)


@kernel
def _study(
    pupil: _Pupil, lessons: Lessons, batch: NDArray[np.int64], rate: float
) -> tuple[float, float]:
    chance_error = promise_error = 0.0
    for node in batch:
        start = lessons.starts[node]
        picture = lessons.items[start : lessons.starts[node + 1]]
        think(pupil.weights, picture, pupil.thought)
        errors = _blame_guesses(pupil, picture, lessons, start)
        chance_error, promise_error = chance_error + errors[0], promise_error + errors[1]
        for layer in range(LAYERS - 1, -1, -1):
            _blame_layer(pupil, picture, layer)
        _blame_features(pupil, picture)
    _step(pupil, np.float32(rate))
    return chance_error / len(batch), promise_error / len(batch)


@kernel(inline=True)
def _add(table: Table, index: int, row: Row) -> None:
    store(table, index, load(table, index) + row)


@kernel
def _blame_guesses(
    pupil: _Pupil, picture: Picture, lessons: Lessons, start: int
) -> tuple[float, float]:
    weights, thought, total, chance_error, promise_error = (
        pupil.weights,
        pupil.thought,
        0.0,
        0.0,
        0.0,
    )
    for item in range(len(picture)):
        store(pupil.blame, item, blank())
        if lessons.share[start + item]:
            pupil.promise[item] = np.exp2(guess(weights, picture, thought, item, PROMISE))
            total += pupil.promise[item]
    drift = _CENTRING * np.log2(total)
    for item in range(len(picture)):
        trust, taught = lessons.trust[start + item], lessons.share[start + item]
        if not taught:
            continue
        chance = 1 / (1 + np.exp2(-guess(weights, picture, thought, item, ODDS)))
        miss, share = chance - lessons.chance[start + item], pupil.promise[item] / total
        chance_error += trust * miss * miss
        promise_error += taught * np.log2(taught / share)
        errors = trust * miss, _PROMISE_WEIGHT * (share - taught) + drift * share
        for output in (ODDS, PROMISE):
            row = output_row(picture, output)
            _add(pupil.blame, item, load(weights, row) * errors[output])
            _add(pupil.slopes, row, load(thought.state[LAYERS], item) * errors[output])
    return chance_error, promise_error


@kernel
def _blame_layer(pupil: _Pupil, picture: Picture, layer: int) -> None:
    """From the blame on the states that a layer made to that on those which it was given."""
    thought, passed, first = pupil.thought, pupil.passed, FIRST_LAYER + layer * LAYER_ROWS
    state, around, total = thought.state[layer], thought.around[layer], blank()
    for item in range(1, len(picture)):
        added = load(thought.state[layer + 1], item) + load(state, item) * -1.0
        store(passed, item, where_positive(added, load(pupil.blame, item)))
        total += load(passed, item)
    _add(pupil.slopes, first + BIAS, total)
    for unit in range(WIDTH):
        own = near = blank()
        for item in range(1, len(picture)):
            own += load(passed, item) * state[item, unit]
            near += load(passed, item) * around[item, unit]
        _add(pupil.slopes, first + OWN + unit, own)
        _add(pupil.slopes, first + AROUND + unit, near)
        _add(pupil.slopes, first + WHOLE + unit, total * thought.whole[layer, unit])
    store(passed, 0, total)
    shared = times(passed, 0, pupil.turned, first + WHOLE) * pooling(len(picture))
    for item in range(1, len(picture)):
        _add(pupil.blame, item, shared + times(passed, item, pupil.turned, first + OWN))
        _spread(
            pupil.blame, picture[item, NOTES:], times(passed, item, pupil.turned, first + AROUND)
        )


@kernel
def _blame_features(pupil: _Pupil, picture: Picture) -> None:
    total = blank()
    for item in range(1, len(picture)):
        row = where_positive(load(pupil.thought.state, item), load(pupil.blame, item))
        _spread(pupil.slopes, picture[item, :NOTES], row)
        total += row
    _spread(pupil.slopes, picture[0, :NOTES], total)


@kernel(inline=True)
def _spread(table: Table, indexes: NDArray[np.int16], row: Row) -> None:
    for index in indexes:
        if not index:
            break
        _add(table, index, row)


@kernel
def _step(pupil: _Pupil, rate: np.float32) -> None:
    for row in range(ROWS):
        for unit in range(WIDTH):
            slope = pupil.slopes[row, unit] + _HAIR
            mean = slope + _MOMENTUM * (pupil.mean[row, unit] - slope)
            square = slope * slope + _SMOOTHING * (pupil.square[row, unit] - slope * slope)
            step = mean / np.sqrt(square + _DAMPING) + _DECAY * pupil.weights[row, unit]
            pupil.mean[row, unit], pupil.square[row, unit] = mean, square
            pupil.weights[row, unit] -= rate * step
            pupil.slopes[row, unit] = 0
    store(pupil.weights, 0, blank())
    for first in range(FIRST_LAYER, FIRST_OUTPUT, LAYER_ROWS):
        for row in range(BIAS):
            for unit in range(WIDTH):
                turned_row = first + row - row % WIDTH + unit
                pupil.turned[turned_row, row % WIDTH] = pupil.weights[first + row, unit]
