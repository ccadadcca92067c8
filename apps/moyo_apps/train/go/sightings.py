"""Every position in the openings of many games, by key, with the move that was played there."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, is_legal, play
from moyo.games.go.points import BLACK, PASS
from moyo.kernels import kernel
from moyo_apps.train.go.library import Game
from moyo_helpers.go.openings.book import Keys

_NUMBER, _AREA, _TURN, _MOVE, _IS_ASKED = range(_FACTS := 5)


@dataclass(frozen=True)
class Sightings:
    """A row for each turn of each game and each area of the board, in order of key."""

    key: NDArray[np.int64]
    game: NDArray[np.int32]
    number: NDArray[np.int16]  # of moves made before it
    area: NDArray[np.int16]
    turn: NDArray[np.int16]  # the symmetry that turns the area as it is stored
    move: NDArray[np.int16]  # as it is stored; PASS if it was played elsewhere
    is_asked: NDArray[np.bool_]  # the last move was in the area

    def continued(self, fewest: int) -> Iterator[tuple[int, NDArray[np.intp]]]:
        """The positions that enough games went on from, with one row for each of those games."""
        rows = np.flatnonzero(self.move)
        is_new = np.diff(self.key[rows], prepend=-1) | np.diff(self.game[rows], prepend=-1)
        rows = rows[is_new != 0]
        keys, starts, counts = np.unique(self.key[rows], return_index=True, return_counts=True)
        for at in np.flatnonzero(counts >= fewest):
            yield int(keys[at]), rows[starts[at] :][: counts[at]]

    def grouped(self, keys: Iterable[int]) -> Iterator[tuple[int, NDArray[np.intp]]]:
        for key in keys:
            yield key, np.arange(*self.key.searchsorted([key, key + 1]))


def sight(
    games: Sequence[Game], keys: Keys, areas: Sequence[Sequence[int]], moves: int
) -> Sightings:
    """`areas` take each point to its place in a position, or to PASS if it is outside."""
    places = np.array(areas)
    images = np.array(keys.symmetries)[:, places].transpose(2, 1, 0).copy()
    codes = np.array(keys.codes)[:, :, places].transpose(1, 3, 2, 0).copy()
    found = np.full((len(games), moves * len(areas)), -1, np.int64)
    facts = np.zeros((*found.shape, _FACTS), np.int16)
    for number, game in enumerate(games):
        sums = np.zeros((2, *codes.shape[2:]), np.int64)
        for point, colour in game.stones:
            sums += codes[[int(colour != BLACK), int(colour == BLACK)], point]
        grid, turns = next(game.replay("japanese")).grid(), np.array(game.turns[:moves])
        _follow(grid, turns, codes, images, sums, found[number], facts[number])
    rows = np.flatnonzero(found >= 0)
    rows = rows[np.argsort(found.ravel()[rows], stable=True)]
    number_of, area, turn, move, is_asked = facts.reshape(-1, _FACTS)[rows].T.copy()
    game_of = (rows // found.shape[1]).astype(np.int32)
    key = found.ravel()[rows] + keys.salt
    return Sightings(key, game_of, number_of, area, turn, move, is_asked > 0)


@kernel
def _follow(
    grid: Grid,
    turns: NDArray[np.int64],
    codes: NDArray[np.int64],  # by owner, point, area and symmetry
    images: NDArray[np.int64],  # by point, area and symmetry
    sums: NDArray[np.int64],  # by side to move, area and symmetry
    found: NDArray[np.int64],
    facts: NDArray[np.int16],
) -> None:
    areas, symmetries = images.shape[1:]
    for number in range(len(turns)):
        side, move = turns[number, 0], turns[number, 1]
        if move == PASS or not is_legal(grid, move, side, False):
            return
        mover = side - BLACK
        for area in range(areas):
            row, least = number * areas + area, 0
            for turn in range(symmetries):
                key, best = sums[mover, area, turn], sums[mover, area, least]
                if (key, images[move, area, turn]) < (best, images[move, area, least]):
                    least = turn
            found[row] = sums[mover, area, least]
            facts[row, _NUMBER], facts[row, _AREA], facts[row, _TURN] = number, area, least
            facts[row, _MOVE] = images[move, area, least]
            facts[row, _IS_ASKED] = number > 0 and images[turns[number - 1, 1], area, 0] != PASS
        play(grid, move, side)
        _count(sums, codes, move, mover, 1)
        for taken in range(grid.removed_count):
            _count(sums, codes, grid.removed[taken], 1 - mover, -1)


@kernel
def _count(
    sums: NDArray[np.int64], codes: NDArray[np.int64], point: int, owner: int, sign: int
) -> None:
    for mover in range(2):
        for area in range(sums.shape[1]):
            for turn in range(sums.shape[2]):
                sums[mover, area, turn] += sign * codes[owner ^ mover, point, area, turn]
