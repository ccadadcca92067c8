"""Count how often professionals play each 3x3 shape, for the playouts to do likewise."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, is_legal, play
from moyo.games.go.points import AROUND, EMPTY, PASS, POINTS
from moyo.kernels import kernel
from moyo_helpers.go.playouts.shapes import ANYWHERE, CERTAIN, CODES, TABLES, shape_code

_SAMPLED = 8  # one point in so many stands for all, in the count of moves anywhere
_UNSEEN = 0.2  # of the full share: the guess for a shape that was never seen
_UNSEEN_SIGHTINGS = 2.0  # the weight of that guess
# By table: the share of a shape's sightings in which it must be played to be always welcome.
# A playout has no better reason to play elsewhere, so it answers more often than people do.
_FULL_SHARE = np.array([[0.25]] * ANYWHERE + [[0.004]])
_LEAST = np.array([[0.0]] * ANYWHERE + [[0.1]])
_MOST = np.array([[0.98]] * ANYWHERE + [[1.0]])


def count_keenness(games: Iterable[tuple[Grid, NDArray[np.int16]]]) -> NDArray[np.uint8]:
    """From each game's first position and its turns."""
    seen, played = np.zeros((2, TABLES, CODES))
    for grid, turns in games:
        _count(grid, turns, seen, played)
    liking = (played / _FULL_SHARE + _UNSEEN * _UNSEEN_SIGHTINGS) / (seen + _UNSEEN_SIGHTINGS)
    keenness = np.sqrt(liking).clip(_LEAST, _MOST)
    return np.asarray(np.rint(CERTAIN * keenness), np.uint8)


@kernel
def _count(
    grid: Grid, turns: NDArray[np.int16], seen: NDArray[np.float64], played: NDArray[np.float64]
) -> None:
    last = int(PASS)
    for number in range(len(turns)):
        side, move = turns[number, 0], turns[number, 1]
        if move != PASS and not is_legal(grid, move, side, False):
            return
        if last != PASS and move != PASS and side == grid.to_move:
            answers = False
            for place, step in enumerate(AROUND):
                if grid.colour[last + step] == EMPTY:
                    seen[place, shape_code(grid, last + step)] += 1
                    played[place, shape_code(grid, last + step)] += last + step == move
                    answers |= last + step == move
            if not answers:
                played[ANYWHERE, shape_code(grid, move)] += 1
                for point in range(number % _SAMPLED, POINTS, _SAMPLED):
                    if grid.colour[point] == EMPTY:
                        seen[ANYWHERE, shape_code(grid, point)] += _SAMPLED
        play(grid, move, side)
        last = move
