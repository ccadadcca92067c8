"""Fit the shape weights to professional moves, in one pass of gradient descent with AdaGrad steps.

A diamond joins the table once it has been played three times, and learns only from later moves.
Learning from the moves that brought it in would make every rare diamond look good.
"""

import logging
import math
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.errors import MoyoError
from moyo.games.go.grid import Grid, is_legal, play
from moyo.games.go.points import NOWHERE, PASS, POINTS, STRIDE
from moyo.kernels import allocate, allocate_many, kernel
from moyo_apps.train.go.keenness import count_keenness
from moyo_apps.train.go.library import Game, games_in
from moyo_helpers.go.playouts.playout import below
from moyo_helpers.go.shape.diamonds import check_of, slot_of
from moyo_helpers.go.shape.features import (
    MOST_FEATURES,
    MOVES_REMEMBERED,
    NEAR,
    PLAIN,
    VERY_NEAR,
    Features,
    apart,
    describe,
    survey,
)
from moyo_helpers.go.shape.prior import FULLEST, UNIT, Model

_SYMMETRIES = 8
_SMALL_BOARD_REPEATS = 4  # there are few such games
_GAMES_AT_ONCE = 2000
_STAGGER = 1  # moves between the starts of games, which are studied in turn for variety
_RATE, _DIAMOND_RATE = 0.07, 0.2
_DAMPING = 1.0  # of a weight's first steps, which keeps rare patterns modest
_NEGLIGIBLE = 5e-4  # a gradient
_OBVIOUS = 0.7  # a move with this chance needs no more diamonds
_SIGHTINGS = 3
_SIGHTINGS_PER_SLOT = 16

# A distant move is looked at only now and then, unless it was likely the last time.
_LEAST_LOOK, _LOOK_PER_CHANCE, _DICE = 0.08, 150.0, 1024
_LEAST_LOOK_NEAR, _BESIDE = 0.32, 3  # near the last move; a distance from one's own

WEIGHT, SQUARES = range(2)  # SQUARES is the sum over a weight's gradients so far

log = logging.getLogger("moyo")


class _Tables(NamedTuple):
    learned: NDArray[np.float32]  # by feature: its WEIGHT and SQUARES
    checks: NDArray[np.uint16]
    names: NDArray[np.int64]  # by slot
    sighted: NDArray[np.uint8]  # by a hash: how often a diamond that is not in the table was played


class _Replay:
    grid: Grid
    turn: int  # where its next one is, among those of all the games
    grows: bool  # whether it may add diamonds
    recent: Annotated[NDArray[np.int16], MOVES_REMEMBERED]
    doubts: Annotated[NDArray[np.float32], 3, POINTS]  # by colour and move: 1 less its last chance


class _Fit:
    features: Features
    rate: float  # 0 only measures
    diamonds: int
    seen: int
    guessed: int
    # By move looked at:
    moves: Annotated[NDArray[np.int16], POINTS]
    odds: Annotated[NDArray[np.float64], POINTS]
    looks: Annotated[NDArray[np.float64], POINTS]  # the chance that it would be looked at
    counts: Annotated[NDArray[np.int16], POINTS]
    index: Annotated[NDArray[np.uint32], POINTS, MOST_FEATURES]


class _Line(NamedTuple):
    start: Game  # with no more than its first turn
    turns: NDArray[np.int16]

    def grid(self, into: Grid | None = None) -> Grid:
        return next(self.start.replay("chinese")).grid(into)


def train_shape(folder: Path, out: Path, games_per_file: int, patterns: int, seed: int) -> None:
    chance = random.Random(seed)

    def lines(held_out: bool) -> list[_Line]:
        games = games_in(folder, games_per_file, held_out)
        return [_line(game, chance.randrange(_SYMMETRIES)) for game in games]

    if not (training := lines(held_out=False)):
        raise MoyoError(f"{folder} holds too few games to learn from")
    keenness = count_keenness((line.grid(), line.turns) for line in training)
    tables = _pruned(_learned(training, chance), patterns)
    weights = np.rint(tables.learned[:, WEIGHT] / UNIT).clip(-127, 127).astype(np.int8)
    Model(weights, tables.checks, keenness).save(out)

    fit, kept_aside = allocate(_Fit), lines(held_out=True)
    for size in sorted({line.start.size for line in kept_aside}):
        _study(fit, tables, [line for line in kept_aside if line.start.size == size], 0)
        share = 100 * fit.guessed / max(fit.seen, 1)
        log.info("%dx%d, kept aside: %.1f%% of %d moves guessed", size, size, share, fit.seen)


def _learned(lines: list[_Line], chance: random.Random) -> _Tables:
    largest = max(line.start.size for line in lines)
    lines += [line for line in lines if line.start.size < largest] * (_SMALL_BOARD_REPEATS - 1)
    chance.shuffle(lines)
    tables, fit = _tables(1 << sum(len(line.turns) for line in lines).bit_length()), allocate(_Fit)
    for done in range(0, len(lines), _GAMES_AT_ONCE):
        log.info("%d of %d games studied; %d patterns", done, len(lines), fit.diamonds)
        fit.rate = math.sqrt(1 - done / len(lines))
        _study(fit, tables, lines[done : done + _GAMES_AT_ONCE], largest)
    return tables


def _line(game: Game, symmetry: int) -> _Line:
    """A game turned one way, since the small views are learned in each orientation."""
    points = np.arange(POINTS, dtype=np.int16).reshape(STRIDE, STRIDE)
    board = points[1 : game.size + 1, 1 : game.size + 1]
    board[:] = np.rot90(board.T if symmetry % 2 else board, symmetry // 2).copy()
    turns = np.array(game.turns, np.int16)
    turns[:, 1] = points.flat[turns[:, 1]]
    stones = tuple((int(points.flat[point]), colour) for point, colour in game.stones)
    return _Line(game._replace(stones=stones, turns=game.turns[:1]), turns)


def _tables(slots: int) -> _Tables:
    return _Tables(
        np.zeros((PLAIN + slots, 2), np.float32),
        np.zeros(slots, np.uint16),
        np.zeros(slots, np.int64),
        np.zeros(_SIGHTINGS_PER_SLOT * slots, np.uint8),
    )


def _pruned(tables: _Tables, patterns: int) -> _Tables:
    """Keep the diamonds that have learned most. None has learned more than the one inside it."""
    squares = tables.learned[PLAIN:, SQUARES]
    taken = np.flatnonzero(squares)
    kept = taken[np.argsort(-squares[taken], kind="stable")[:patterns]]
    smaller = _tables(1 << int(len(kept) / FULLEST).bit_length())
    smaller.learned[:PLAIN] = tables.learned[:PLAIN]
    _copy(tables, kept, smaller)
    return smaller


def _study(fit: _Fit, tables: _Tables, lines: Sequence[_Line], growing_size: int) -> None:
    replays = allocate_many(_Replay, len(lines))
    for replay, line in zip(replays, lines, strict=True):
        line.grid(replay["grid"])
    lengths = np.array([len(line.turns) for line in lines])
    replays.turn, replays.recent = lengths.cumsum() - lengths, NOWHERE
    replays.grows = [line.start.size == growing_size for line in lines]
    games = np.repeat(np.arange(len(lines)), lengths)
    times = _STAGGER * games + np.arange(len(games)) - replays.turn[games]
    fit.seen = fit.guessed = 0
    turns = np.concatenate([line.turns for line in lines])
    _study_turns(fit, tables, replays, turns, games[np.argsort(times, kind="stable")])


@kernel
def _study_turns(
    fit: _Fit,
    tables: _Tables,
    replays: NDArray[np.void],
    turns: NDArray[np.int16],
    order: NDArray[np.int64],
) -> None:
    for game in order:
        replay = replays[game]
        grid, side, move = replay.grid, turns[replay.turn, 0], turns[replay.turn, 1]
        if move != PASS and not is_legal(grid, move, side, False):
            continue  # and so does every later turn of this game
        if move != PASS and side == grid.to_move:
            _study_move(fit, tables, replay, move)
        play(grid, move, side)
        for age in range(MOVES_REMEMBERED - 1, 0, -1):
            replay.recent[age] = replay.recent[age - 1]
        replay.recent[0] = move
        replay.turn += 1


@kernel
def _study_move(fit: _Fit, tables: _Tables, replay: _Replay, played: int) -> None:
    features, grid = fit.features, replay.grid
    survey(features, grid, replay.recent)

    # 1. Rate a sample of the moves, each standing for those like it that were left out.
    count = guess = right = 0
    total = 0.0
    for point in range((grid.height + 1) * STRIDE):
        if not is_legal(grid, point, grid.to_move, False):
            continue
        look = _look(replay, point) if fit.rate and point != played else 1.0
        if look < 1 and below(features.playout, _DICE) >= look * _DICE:
            continue
        describe(features, grid, point, tables.checks)
        strength = 0.0
        for feature in range(features.count):
            fit.index[count, feature] = features.index[feature]
            strength += tables.learned[fit.index[count, feature], WEIGHT]
        fit.moves[count], fit.counts[count] = point, features.count
        fit.odds[count], fit.looks[count] = math.exp(strength), look
        total += fit.odds[count] / look
        guess = count if fit.odds[count] > fit.odds[guess] else guess
        right = count if point == played else right
        count += 1
    fit.seen += 1
    fit.guessed += guess == right
    if not fit.rate:
        return

    # 2. Learn.
    for looked in range(count):
        chance = fit.odds[looked] / total
        replay.doubts[grid.to_move, fit.moves[looked]] = 1 - chance
        gradient = (looked == right) - chance / fit.looks[looked]
        if abs(gradient) > _NEGLIGIBLE:
            for feature in range(fit.counts[looked]):
                index = fit.index[looked, feature]
                learned, rate = tables.learned[index], _RATE if index < PLAIN else _DIAMOND_RATE
                learned[SQUARES] += gradient * gradient
                learned[WEIGHT] += (
                    fit.rate * rate * gradient / math.sqrt(learned[SQUARES] + _DAMPING)
                )

    # 3. Take in the next larger diamonds round the move.
    if replay.grows and fit.odds[right] < _OBVIOUS * total:
        describe(features, grid, played, tables.checks)
        for name in features.diamonds.strangers:
            sighting = (name >> 8) & (len(tables.sighted) - 1)
            if tables.sighted[sighting] + 1 < _SIGHTINGS:
                tables.sighted[sighting] += 1
            elif name and fit.diamonds + 1 < FULLEST * len(tables.checks):
                _admit(tables, name)
                fit.diamonds += 1


@kernel(inline=True)
def _look(replay: _Replay, point: int) -> float:
    """The chance of looking at a move."""
    if apart(point, replay.recent[0]) <= VERY_NEAR or apart(point, replay.recent[1]) <= _BESIDE:
        return 1.0
    chance = 1 - replay.doubts[replay.grid.to_move, point]
    least = _LEAST_LOOK_NEAR if apart(point, replay.recent[0]) <= NEAR else _LEAST_LOOK
    return float(min(least + _LOOK_PER_CHANCE * chance, 1.0))


@kernel
def _admit(tables: _Tables, name: int) -> int:
    slot = slot_of(tables.checks, name)
    tables.checks[slot], tables.names[slot] = check_of(name), name
    return slot


@kernel
def _copy(tables: _Tables, slots: NDArray[np.int64], smaller: _Tables) -> None:
    for slot in slots:
        weight = tables.learned[PLAIN + slot, WEIGHT]
        smaller.learned[PLAIN + _admit(smaller, tables.names[slot]), WEIGHT] = weight
