"""Fitting a network to lessons, by Adam on the cross-entropy of its win rate."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl import ATTACKERS, DEFENDERS, Rules, State
from moyo.games.tafl.squares import EMPTY, NOWHERE, SIDE, THE_KING, squares_of
from moyo.games.tafl.state import set_up
from moyo.games.tafl.types.evaluator import EVEN_ODDS
from moyo.kernels import allocate, kernel
from moyo_apps.train.tafl.self_play import Lessons
from moyo_helpers.tafl.network import (
    HIDDEN,
    ONE,
    TERM_ROWS,
    Layout,
    Learned,
    king_row,
    layout_of,
    piece_rows,
    row_count,
    term_row,
)
from moyo_helpers.tafl.terms import LEVELS, TERMS, Terms, measure
from moyo_helpers.tafl.terrain import Terrain, symmetries_of, terrain_of
from moyo_helpers.tafl.written import worth_under

Floats = NDArray[np.float32]

BATCH = 1024
DECAY = 0.7  # of the weights, for each unit of learning rate
MOMENTUM, SMOOTHING, TINY = 0.9, 0.99, 1e-7  # Adam's
FIRST_SPREAD = 0.02
# A term's rows are learned as ramps between these counts, so that like counts have like rows.
_KNOTS = np.array([0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 22, 27, 34, 44, LEVELS - 1])
_RAMPS = np.clip((np.arange(LEVELS)[:, None] - _KNOTS[:-1]) / np.diff(_KNOTS), 0, 1)
_RAMPS = np.column_stack([np.ones(LEVELS), _RAMPS]).astype(np.float32)
_RAMP_ROWS = 2 * TERMS * _RAMPS.shape[1]
_OUTPUT_ROWS = 4  # `squared` and `linear`, each by the side to move


class Measured(NamedTuple):
    """Lessons with their terms, less those in which the king is a move from his fate."""

    pieces: NDArray[np.uint8]
    to_move: NDArray[np.uint8]
    worth: Floats
    terms: NDArray[np.uint8]
    written: Floats  # the written evaluator's log odds for the defenders


def measured(rules: Rules, lessons: Lessons) -> Measured:
    pieces, to_move, _ = lessons
    terms, squares = np.empty((len(pieces), TERMS), np.uint8), np.array(squares_of(rules.size))
    board = np.frombuffer(rules.start, np.uint8).copy()
    _measure_all(terrain_of(rules), allocate(State), board, squares, pieces, to_move, terms)
    values = worth_under(rules)[to_move[:, None], np.arange(TERMS), terms].sum(axis=1)
    counts = Terms(*terms.T)
    kept = (counts.exits == 0) & ((counts.king_in_danger == 0) | (to_move == DEFENDERS))
    written = (values / EVEN_ODDS).astype(np.float32)
    return Measured(*(column[kept] for column in (*lessons, terms, written)))


def first_parameters(rules: Rules, chance: np.random.Generator) -> Floats:
    """By row and unit: the terms' ramps, the pieces' rows, and the output's."""
    parameters = np.zeros((_RAMP_ROWS + row_count(rules) - TERM_ROWS + _OUTPUT_ROWS, HIDDEN))
    parameters[:_RAMP_ROWS] = chance.normal(0, FIRST_SPREAD, (_RAMP_ROWS, HIDDEN))
    parameters[: _RAMP_ROWS : _RAMPS.shape[1]] += 0.5 / TERMS  # each unit starts half on
    parameters[-_OUTPUT_ROWS:] = chance.normal(0, 5 * FIRST_SPREAD, (_OUTPUT_ROWS, HIDDEN))
    return parameters.astype(np.float32)


def network_of(rules: Rules, parameters: Floats) -> Learned:
    rows = _spread_out(parameters)
    parts = (ONE * rows[:-_OUTPUT_ROWS], *np.split(EVEN_ODDS * rows[-_OUTPUT_ROWS:], 2))
    hidden, squared, linear = (part.round().astype(np.int16) for part in parts)
    return Learned(hidden, squared, linear, worth_under(rules))


def _spread_out(parameters: Floats) -> Floats:
    ramps = parameters[:_RAMP_ROWS].reshape(2 * TERMS, -1, HIDDEN)
    return np.concatenate([(_RAMPS @ ramps).reshape(-1, HIDDEN), parameters[_RAMP_ROWS:]])


def _gathered(slopes: Floats) -> Floats:
    levels = slopes[:TERM_ROWS].reshape(2 * TERMS, LEVELS, HIDDEN)
    return np.concatenate([(_RAMPS.T @ levels).reshape(-1, HIDDEN), slopes[TERM_ROWS:]])


class Fitter:
    def __init__(self, rules: Rules, parameters: Floats, chance: np.random.Generator) -> None:
        self.parameters, self._chance = parameters, chance
        self._layout = layout_of(rules)
        self._images = np.ascontiguousarray(symmetries_of(rules)[:, squares_of(rules.size)])
        self._room = np.empty(TERMS + 1 + 2 * rules.size**2, np.int64)

    def fit(self, lessons: Measured, steps: int, rate: float) -> None:
        """The rate falls from this one to nothing."""
        parameters = self.parameters
        mean, square = np.zeros_like(parameters), np.zeros_like(parameters)
        for step in range(1, steps + 1):
            slopes = self._slopes(lessons, self._chance.integers(len(lessons.worth), size=BATCH))[1]
            mean += (1 - MOMENTUM) * (slopes - mean)
            square += (1 - SMOOTHING) * (slopes * slopes - square)
            pace = rate * (1 - step / (steps + 1))
            parameters *= 1 - pace * DECAY
            parameters -= pace * math.sqrt(1 - SMOOTHING**step) * mean / (np.sqrt(square) + TINY)

    def error(self, lessons: Measured) -> float:
        """The root of the mean square, in win rate."""
        return self._slopes(lessons, np.arange(len(lessons.worth)))[0]

    def _slopes(self, lessons: Measured, batch: NDArray[np.int64]) -> tuple[float, Floats]:
        rows = _spread_out(self.parameters)
        slopes, units = np.zeros_like(rows), np.empty(HIDDEN, np.float32)
        turns = self._chance.integers(len(self._images), size=len(batch))
        sample = lessons, batch, self._images, turns
        error = _add_slopes(self._layout, rows, slopes, *sample, self._room, units)
        return math.sqrt(error / len(batch)), _gathered(slopes) / np.float32(len(batch))


@kernel
def _measure_all(
    terrain: Terrain,
    state: State,
    board: NDArray[np.uint8],
    squares: NDArray[np.int64],
    pieces: NDArray[np.uint8],
    to_move: NDArray[np.uint8],
    terms: NDArray[np.uint8],
) -> None:
    for lesson in range(len(pieces)):
        for place, square in enumerate(squares):
            board[square] = pieces[lesson, place]
        set_up(state, terrain.tables, board, to_move[lesson], NOWHERE)
        counts = measure(terrain, state)
        for term in range(TERMS):
            terms[lesson, term] = counts[term]


@kernel
def _add_slopes(
    layout: Layout,
    rows: Floats,
    slopes: Floats,
    lessons: Measured,
    batch: NDArray[np.int64],
    images: NDArray[np.int16],
    turns: NDArray[np.int64],
    active: NDArray[np.int64],
    units: Floats,
) -> float:
    """Of the loss, for each lesson in a symmetry of the board. Returns the squared errors' sum."""
    squared_error = 0.0
    for lesson, turn in zip(batch, turns):  # noqa: B905 (numba has no `strict`)
        count = _list_rows(layout, lessons, lesson, images[turn], active)
        squared = len(rows) - _OUTPUT_ROWS + lessons.to_move[lesson] - ATTACKERS
        linear = squared + 2
        for unit in range(HIDDEN):
            units[unit] = 0
        for row in active[:count]:
            _add(units, rows[row])
        odds = lessons.written[lesson]
        for unit in range(HIDDEN):
            clipped = min(max(units[unit], 0), 1)
            odds += rows[squared, unit] * clipped * clipped + rows[linear, unit] * units[unit]
        error = 1 / (1 + math.exp(-odds)) - lessons.worth[lesson]
        squared_error += error * error
        for unit in range(HIDDEN):
            clipped = min(max(units[unit], 0), 1)
            slopes[squared, unit] += error * clipped * clipped
            slopes[linear, unit] += error * units[unit]
            steepness = 2 * clipped * (clipped < 1)
            units[unit] = error * (rows[squared, unit] * steepness + rows[linear, unit])
        for row in active[:count]:
            _add(slopes[row], units)
    return squared_error


@kernel(inline=True)
def _add(sums: Floats, row: Floats) -> None:
    for unit in range(len(sums)):
        sums[unit] += row[unit]


@kernel(inline=True)
def _list_rows(
    layout: Layout,
    lessons: Measured,
    lesson: int,
    squares: NDArray[np.int16],
    active: NDArray[np.int64],
) -> int:
    pieces, king = lessons.pieces[lesson], NOWHERE
    for term in range(TERMS):
        active[term] = term_row(lessons.to_move[lesson], term, lessons.terms[lesson, term])
    for place in range(len(squares)):
        king += squares[place] * (pieces[place] == THE_KING)
    active[TERMS], count = king_row(layout, king), TERMS + 1
    for place in range(len(squares)):
        if pieces[place] != EMPTY:
            side = pieces[place] & SIDE
            active[count], active[count + 1] = piece_rows(layout, king, side, squares[place])
            count += 2
    return count
