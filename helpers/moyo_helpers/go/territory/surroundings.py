"""What a group can reach: its base, the open board and its friends.

A path is as good as the product of its steps, and a step is the worse the more the opponent's
influence covers it. Each point counts for as much as the best path to it.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go import EDGE, EMPTY
from moyo.games.go.grid import other
from moyo.games.go.points import POINTS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.territory.influence import Field

BASE, AIR, FRIENDS, LIBERTIES, STONES = range(5)
MEASURES = 5

_STEP = 0.76  # what is left of a path after an undisputed step
_HINDRANCE = 2.1  # of the opponent's influence
_FAINT = 0.08  # paths end here
_TERRITORY = 0.4  # the share of a point from which it begins to be a base
_QUEUE = 1024


class Paths:
    best: Annotated[NDArray[np.float32], POINTS]  # by point, from 0 to 1
    queue: Annotated[NDArray[np.int16], _QUEUE]


@kernel
def measure_all(
    field: Field, group: NDArray[np.int16], paths: Paths, measures: NDArray[np.float32]
) -> None:
    """`group` numbers the stones by their row in `measures`, from 1."""
    for number in range(1, len(measures)):
        measure(field, group, number, paths, measures[number])


@kernel
def measure(
    field: Field, group: NDArray[np.int16], number: int, paths: Paths, found: NDArray[np.float32]
) -> None:
    stones = 0
    for point in range(POINTS):
        paths.best[point] = group[point] == number
        if group[point] == number:
            paths.queue[stones] = point
            stones += 1
    player = field.colour[paths.queue[0]]
    _explore(field, player, paths, stones)
    found[BASE] = found[AIR] = found[FRIENDS] = found[LIBERTIES] = 0
    found[STONES] = stones
    for point in range(POINTS):
        path = paths.best[point]
        if path == 0 or group[point] == number:
            continue
        if field.colour[point] == player:
            found[FRIENDS] += path * field.strength[point]
            continue
        share = field.reach[player, point] - field.reach[other(player), point]
        base = max(share - _TERRITORY, 0) / (1 - _TERRITORY)
        found[BASE] += path * base
        found[AIR] += path * max(1 - base - field.reach[other(player), point], 0)
        is_next = False
        for step in STEPS:
            is_next |= group[point + step] == number
        found[LIBERTIES] += is_next and field.colour[point] == EMPTY


@kernel
def _explore(field: Field, player: int, paths: Paths, count: int) -> None:
    done = 0
    while done < count:
        start = paths.queue[done]
        done += 1
        for step in STEPS:
            point = start + step
            if field.colour[point] == EDGE:
                continue
            path = paths.best[start] * _STEP
            if field.colour[point] != player:
                path *= 1 - _HINDRANCE * field.reach[other(player), point] ** 2
            if path > max(_FAINT, paths.best[point] + _FAINT / 2) and count < _QUEUE:
                paths.best[point], paths.queue[count] = path, point
                count += 1
