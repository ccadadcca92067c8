"""Trying every point near a group on the influence map.

The ranking is a softmax over what a move does to the group and where it lies, fitted to the moves
that professionals play near weak groups.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.go import EMPTY
from moyo.games.go.grid import other
from moyo.games.go.points import POINTS, STEPS, STRIDE
from moyo.games.go.types.safety import REACH
from moyo.kernels import allocate, kernel
from moyo_helpers.go.territory.influence import Field, add_stone, line_at
from moyo_helpers.go.territory.surroundings import AIR, BASE, FRIENDS, MEASURES, Paths, measure
from moyo_helpers.go.territory.weights import weights_of

_NEW_STONE = 0.9  # its strength
_MOST_POINTS = 96
_CRAMPED = 3  # sides of a point that are the opponent's or the edge

ROLES = ("attack", "defence")  # each has weights of its own
FEATURES = (
    *("base", "air", "friends"),  # the changes in these measures' logarithms
    *("touching the group", "a diagonal move from it", "a one-point jump", "a knight's move"),
    *("first line", "second line", "third line"),
    *("own neighbours", "enemy neighbours"),
    *("own influence", "enemy influence", "their product"),
)
_SHAPE, _LINE, _STONES, _INFLUENCE = 3, 7, 10, 12  # where each kind of feature starts


class Trial(NamedTuple):
    chance: float  # that a professional who plays near the group plays here
    measures: NDArray[np.float32]  # the group's, after the move


class Work:
    field: Field
    paths: Paths


def trials(
    field: Field, group: NDArray[np.int16], stone: int, before: NDArray[np.float32], player: int
) -> dict[int, Trial]:
    """By move, the likeliest first. `before` has the measures of this stone's group."""
    moves, after, features = tried(field, group, stone, before, player)
    weights = weights_of(ROLES[int(field.colour[stone] == player)], FEATURES)
    odds = np.exp((features * weights).sum(1))
    chances, ranked = (odds / odds.sum()).tolist(), np.argsort(-odds, kind="stable").tolist()
    return {moves[index]: Trial(chances[index], after[index]) for index in ranked}


def tried(
    field: Field, group: NDArray[np.int16], stone: int, before: NDArray[np.float32], player: int
) -> tuple[list[int], NDArray[np.float32], NDArray[np.float32]]:
    """The moves near the group, its measures after each, and their features."""
    moves = np.zeros(_MOST_POINTS, np.int16)
    after = np.zeros((_MOST_POINTS, MEASURES), np.float32)
    features = np.zeros((_MOST_POINTS, len(FEATURES)), np.float32)
    count = _try_all(
        field, group, int(group[stone]), player, allocate(Work), moves, after, features
    )
    features[:, :_SHAPE] = (np.log1p(after) - np.log1p(before))[:, [BASE, AIR, FRIENDS]]
    return moves[:count].tolist(), after[:count], features[:count]


@kernel
def _try_all(
    field: Field,
    group: NDArray[np.int16],
    number: int,
    player: int,
    work: Work,
    moves: NDArray[np.int16],
    after: NDArray[np.float32],
    features: NDArray[np.float32],
) -> int:
    count = 0
    for point in range(POINTS):
        if field.colour[point] != EMPTY or count == len(moves):
            continue
        shape = _shape(group, number, point)
        if shape and _describe(field, point, player, shape, features[count]):
            work.field = field
            add_stone(work.field, point, player, _NEW_STONE)
            measure(work.field, group, number, work.paths, after[count])
            moves[count] = point
            count += 1
    return count


@kernel
def _shape(group: NDArray[np.int16], number: int, point: int) -> int:
    """From the nearest stone: 1 touching, 2 diagonal, 3 jump, 4 knight, 5 long jump; or 0."""
    row, column = divmod(point, STRIDE)
    nearest = 0
    for y in range(max(row - REACH, 0), min(row + REACH + 1, STRIDE)):
        for x in range(max(column - REACH, 0), min(column + REACH + 1, STRIDE)):
            steps = abs(x - column) + abs(y - row)
            if group[y * STRIDE + x] == number and steps <= REACH:
                shape = max(2 * steps - 2 + (x == column or y == row), 1)
                nearest = shape if nearest == 0 else min(nearest, shape)
    return nearest


@kernel
def _describe(
    field: Field, point: int, player: int, shape: int, found: NDArray[np.float32]
) -> bool:
    """False for a point too cramped to be worth trying."""
    for index in range(len(found)):
        found[index] = 0
    for step in STEPS:
        found[_STONES] += field.colour[point + step] == player
        found[_STONES + 1] += field.colour[point + step] == other(player)
    line = line_at(field, point)
    if _SHAPE + shape - 1 < _LINE:
        found[_SHAPE + shape - 1] = 1
    if _LINE + line - 1 < _STONES:
        found[_LINE + line - 1] = 1
    own, enemy = field.reach[player, point], field.reach[other(player), point]
    found[_INFLUENCE], found[_INFLUENCE + 1], found[_INFLUENCE + 2] = own, enemy, own * enemy
    return bool(found[_STONES + 1] + (line == 1) < _CRAMPED)
