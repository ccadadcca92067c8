"""The library's even games, as kernels read them."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from moyo.arrays import read_arrays, write_arrays
from moyo.errors import MoyoError
from moyo.games.go.points import BLACK, MAX_SIZE, WHITE
from moyo_apps.train.go.library import Game, games_in

Scores = NDArray[np.int16]  # a row for each game: its size, its length, and then its moves
SIZE, LENGTH, MOVES = range(3)
MOST_MOVES = MAX_SIZE * MAX_SIZE


def load_scores(folder: Path, games_per_file: int, cache: Path) -> tuple[Scores, Scores]:
    """Those for training, and those kept aside."""
    if not cache.exists():
        learned, aside = (scores_of(games_in(folder, games_per_file, x)) for x in (False, True))
        if not (MAX_SIZE in learned[:, SIZE] and MAX_SIZE in aside[:, SIZE]):
            raise MoyoError(f"{folder} holds too few even games on {MAX_SIZE}x{MAX_SIZE}")
        write_arrays(cache, {"learned": learned, "aside": aside})
    stored = read_arrays(cache, "a file of games")
    return stored["learned"], stored["aside"]


def scores_of(games: Iterable[Game]) -> Scores:
    rows = [_score(game) for game in games if _is_even(game)]
    return np.array(rows, np.int16).reshape(-1, MOVES + MOST_MOVES)


def _is_even(game: Game) -> bool:
    sides = (side == (BLACK, WHITE)[number % 2] for number, (side, _) in enumerate(game.turns))
    return not game.stones and all(sides)


def _score(game: Game) -> Scores:
    moves = [move for _, move in game.turns[:MOST_MOVES]]
    return np.array([game.size, len(moves), *moves] + [0] * (MOST_MOVES - len(moves)), np.int16)
