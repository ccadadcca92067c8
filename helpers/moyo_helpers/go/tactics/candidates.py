"""The moves worth trying in a fight, and the weak chains that take part, each with its role."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, distinct_chain, other
from moyo.games.go.points import EMPTY, POINTS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.tactics.sight import Sight, colour_at, liberties_at

MOST_LIBERTIES = 6  # a chain with this many is beyond tactics
ROLES = 9  # each goal names its own, below `BYSTANDER`
BYSTANDER = ROLES - 1


class Candidates:
    count: int
    point: Annotated[NDArray[np.int16], POINTS]
    purposes: Annotated[NDArray[np.int16], POINTS]  # bits, which each goal names
    index: Annotated[NDArray[np.int16], POINTS]  # by point; valid if `point` leads back to it
    chain_count: int
    head: Annotated[NDArray[np.int16], POINTS]
    role: Annotated[NDArray[np.int8], POINTS]
    place: Annotated[NDArray[np.int16], POINTS]  # by head; valid if `head` leads back to it
    liberties: Annotated[NDArray[np.int16], MOST_LIBERTIES]  # of the chain in hand


@kernel
def offer(found: Candidates, point: int, purpose: int) -> None:
    index = found.index[point]
    if index < found.count and found.point[index] == point:
        found.purposes[index] |= purpose
    else:
        found.index[point] = found.count
        found.point[found.count], found.purposes[found.count] = point, purpose
        found.count += 1


@kernel(inline=True)
def purposes_of(found: Candidates, point: int) -> int:
    index = found.index[point]
    return int(found.purposes[index] * ((index < found.count) & (found.point[index] == point)))


@kernel(inline=True)
def role_of(found: Candidates, head: int) -> int:
    place = found.place[head]
    is_known = (place < found.chain_count) & (found.head[place] == head)
    return int(found.role[place]) if is_known else BYSTANDER


@kernel
def add_chain(found: Candidates, head: int, role: int) -> None:
    """A chain keeps the first role that it is given."""
    if role_of(found, head) == BYSTANDER:
        found.place[head] = found.chain_count
        found.head[found.chain_count], found.role[found.chain_count] = head, role
        found.chain_count += 1


@kernel
def add_neighbours(
    found: Candidates, sight: Sight, grid: Grid, head: int, role: int, most_liberties: int
) -> None:
    """Add the weak enemy chains that touch a weak chain and have at most so many liberties."""
    enemy, stone = other(grid.colour[head]), head
    most_liberties = min(most_liberties, sight.enough - 1)
    for _ in range(grid.size[head]):
        for step in STEPS:
            point = stone + step
            is_enemy = colour_at(sight, grid, point) == enemy
            if is_enemy and liberties_at(sight, grid, point) <= most_liberties:
                add_chain(found, grid.chain[point], role)
        stone = grid.next_stone[stone]


@kernel
def foresee(sight: Sight, grid: Grid, point: int, player: int) -> tuple[int, bool]:
    """What a stone here would do, without playing it.

    Returns about how many liberties it would have, and whether it captures or answers an atari.
    """
    liberties, urgent = 0, False
    for side in range(4):
        neighbour = point + STEPS[side]
        colour = colour_at(sight, grid, neighbour)
        liberties += colour == EMPTY
        if colour != player and colour != other(player):
            continue
        count, head = liberties_at(sight, grid, neighbour), distinct_chain(grid, point, side)
        if count == sight.enough:
            liberties += count * (colour == player)
        elif head:
            urgent |= count == 1
            if colour == player:
                liberties += count - 1
            elif count == 1:
                liberties += min(grid.size[head], 2)
    return min(liberties, sight.enough), urgent
