"""Fit the prior of the playouts to professional moves, by gradient descent with AdaGrad steps."""

import logging
import math
import random
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, is_legal, play
from moyo.games.go.leaf import RECENT_MOVES
from moyo.games.go.points import NOWHERE, PASS, POINTS, STRIDE
from moyo.kernels import allocate, kernel
from moyo_apps.train.library import Game, load_library
from moyo_helpers.go.playouts.features import FEATURES, WEIGHTS, Features, find_features
from moyo_helpers.go.playouts.playout import Playout
from moyo_helpers.go.playouts.prior import save_weights

_SYMMETRIES = 8
_EVERY = 8  # moves between the positions taken from a game, since neighbours are much alike
_SMALL_BOARD_REPEATS = 6  # there are few such games
_RATE = 0.12
_DAMPING = 2.0  # of a weight's first steps, which keeps rare patterns modest
_NEGLIGIBLE = 1e-4  # a gradient

log = logging.getLogger("moyo")


class _Fit:
    playout: Playout
    features: Features
    recent: Annotated[NDArray[np.int16], RECENT_MOVES]
    chances: Annotated[NDArray[np.float64], POINTS]
    weights: Annotated[NDArray[np.float32], WEIGHTS]
    squares: Annotated[NDArray[np.float32], WEIGHTS]  # of each weight's gradients so far
    seen: int
    guessed: int


def train_playouts(folder: Path, out: Path, games_per_file: int, rounds: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        training, held_out = (
            load_library(folder, games_per_file, Path(scratch, "games"), aside)
            for aside in (False, True)
        )
    games = [
        game
        for size, some in training.items()
        for game in some * (1 if size == max(training) else _SMALL_BOARD_REPEATS)
    ]
    fit, chance = allocate(_Fit), random.Random(seed)
    for done in range(rounds):
        chance.shuffle(games)
        share = _study(fit, games, chance, _EVERY, _RATE * (1 - done / rounds))
        log.info("round %d of %d: %.1f%% of moves guessed", done + 1, rounds, 100 * share)
    for size, some in sorted(held_out.items()):
        share = _study(fit, some, chance, 1, 0.0)
        log.info("%dx%d, kept aside: %.1f%% of %d moves", size, size, 100 * share, fit.seen)
    save_weights(out, fit.weights)


def _study(
    fit: _Fit, games: Iterable[Game], chance: random.Random, every: int, rate: float
) -> float:
    """Learn from each game, turned at random. Returns the share of moves guessed beforehand."""
    fit.seen = fit.guessed = 0
    for game in games:
        turned = _turned(game.size, chance.randrange(_SYMMETRIES))
        start = game._replace(stones=tuple((int(turned[p]), colour) for p, colour in game.stones))
        grid = next(start.replay("chinese")).grid()
        sides, moves = np.array(game.turns).T.copy()
        _study_game(fit, grid, sides, turned[moves], chance.randrange(every), every, rate)
    return fit.guessed / max(fit.seen, 1)


def _turned(size: int, symmetry: int) -> NDArray[np.int64]:
    """By point: where it goes."""
    points = np.arange(POINTS).reshape(STRIDE, STRIDE)
    board = points[1 : size + 1, 1 : size + 1]
    board[:] = np.rot90(board.T if symmetry % 2 else board, symmetry // 2).copy()
    return points.ravel()


@kernel
def _study_game(
    fit: _Fit,
    grid: Grid,
    sides: NDArray[np.int64],
    moves: NDArray[np.int64],
    first: int,
    every: int,
    rate: float,
) -> None:
    fit.recent[:] = NOWHERE
    for number, move in enumerate(moves):
        if sides[number] != grid.to_move or not (
            move == PASS or is_legal(grid, move, grid.to_move, False)
        ):
            return
        if number % every == first and move != PASS:
            _study_move(fit, grid, move, rate)
        play(grid, move, grid.to_move)
        for age in range(RECENT_MOVES - 1, 0, -1):
            fit.recent[age] = fit.recent[age - 1]
        fit.recent[0] = move


@kernel
def _study_move(fit: _Fit, grid: Grid, played: int, rate: float) -> None:
    find_features(fit.playout, grid, fit.recent, fit.features)
    total, guess = 0.0, int(PASS)
    for point in range(POINTS):
        fit.chances[point] = strength = 0.0
        if is_legal(grid, point, grid.to_move, False):
            for feature in range(FEATURES):
                strength += fit.weights[fit.features.index[feature, point]]
            fit.chances[point] = math.exp(strength)
            total += fit.chances[point]
            guess = point if fit.chances[point] > fit.chances[guess] else guess
    fit.seen += 1
    fit.guessed += guess == played
    for point in range(POINTS):
        gradient = (point == played) - fit.chances[point] / total
        if rate and abs(gradient) > _NEGLIGIBLE:
            for feature in range(FEATURES):
                index = fit.features.index[feature, point]
                fit.squares[index] += gradient * gradient
                fit.weights[index] += rate * gradient / math.sqrt(fit.squares[index] + _DAMPING)
