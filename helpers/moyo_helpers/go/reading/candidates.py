"""The moves worth trying in a fight over one chain, the target, and how promising each is.

Candidates are the liberties of the weak chains around the target, and the points beside its own.
Each has a doubt: 0 for an obvious move, and more for one that seldom works.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, distinct_chain, other
from moyo.games.go.points import EDGE, EMPTY, POINTS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.reading.sight import Sight, colour_at, liberties_at, weak_liberties

MOST_LIBERTIES = 5  # a chain with this many is beyond tactics

# What a chain is to the target.
TARGET = 0
BESIEGER = 1  # an attacker's chain that touches it
GUARD = 2  # an attacker's chain on one of its liberties
FRIEND = 3  # a defender's chain on one of its liberties
FAR_ATTACKER = 4  # touches a friend
FAR_DEFENDER = 5  # touches a besieger or a guard

NEVER = 99
# The doubt of playing on a chain's liberty: by side, by role, and by its 1, 2, 3 or 4 liberties.
_DOUBTS = np.array(
    [
        [  # the defender
            [0, 0, 0, 0],
            [-2, 1, 3, 5],
            [1, 4, NEVER, NEVER],
            [3, 4, 6, NEVER],
            [2, 6, NEVER, NEVER],
            [5, NEVER, NEVER, NEVER],
        ],
        [  # the attacker
            [0, 0, 0, 0],
            [0, 3, 6, NEVER],
            [3, 5, NEVER, NEVER],
            [2, 4, 6, NEVER],
            [4, 7, NEVER, NEVER],
            [1, 5, NEVER, NEVER],
        ],
    ]
)
_BESIDE_A_LIBERTY = 4
_BESIDE_A_BESIEGERS_LIBERTY = 7
_SECOND_PURPOSE = 1  # less doubt for each further reason to play there
_PER_LIBERTY_AHEAD = 2  # more doubt for a besieger with more liberties than the target


class Candidates:
    attacking: bool
    count: int
    point: Annotated[NDArray[np.int16], POINTS]
    doubt: Annotated[NDArray[np.int16], POINTS]
    index: Annotated[NDArray[np.int16], POINTS]  # by point; valid if `point` leads back to it
    chain_count: int
    head: Annotated[NDArray[np.int16], POINTS]
    role: Annotated[NDArray[np.int8], POINTS]
    liberties: Annotated[NDArray[np.int16], MOST_LIBERTIES]  # of the chain in hand


@kernel
def propose(
    found: Candidates, sight: Sight, grid: Grid, target: int, player: int, chase_only: bool
) -> None:
    """Find the candidates around a weak target. In a chase they are only those of a ladder."""
    defender, own = colour_at(sight, grid, target), liberties_at(sight, grid, target)
    found.attacking, found.count, found.chain_count = player != defender, 0, 0
    chase_only |= own == 1 and (player == defender or grid.size[grid.chain[target]] > 1)
    _add_chain(found, grid.chain[target], TARGET)
    done = 0
    while done < found.chain_count:
        head, role = found.head[done], found.role[done]
        done += 1
        count = weak_liberties(sight, grid, head, found.liberties)
        doubt = _DOUBTS[int(found.attacking), role, max(count, 1) - 1]
        if role == BESIEGER and count > own:
            doubt += _PER_LIBERTY_AHEAD * (count - own - 1)
        if doubt >= NEVER or (chase_only and role != TARGET and count > 1):
            continue
        for index in range(count):
            offer(found, found.liberties[index], doubt)
        if role == TARGET and not (chase_only and found.attacking):
            _add_neighbours(found, sight, grid, head, BESIEGER, sight.enough - 1)
        if chase_only:
            continue
        if role == TARGET:
            _look_beyond(found, sight, grid, count, defender)
        elif role == FRIEND:
            _add_neighbours(found, sight, grid, head, FAR_ATTACKER, 2)
        elif role <= GUARD and count <= 2:
            _add_neighbours(found, sight, grid, head, FAR_DEFENDER, 2)


@kernel
def offer(found: Candidates, point: int, doubt: int) -> None:
    index = found.index[point]
    if index < found.count and found.point[index] == point:
        found.doubt[index] = min(found.doubt[index], doubt) - _SECOND_PURPOSE
    else:
        found.index[point] = found.count
        found.point[found.count], found.doubt[found.count] = point, doubt
        found.count += 1


@kernel
def _add_chain(found: Candidates, head: int, role: int) -> None:
    for index in range(found.chain_count):
        if found.head[index] == head:
            return
    found.head[found.chain_count], found.role[found.chain_count] = head, role
    found.chain_count += 1


@kernel
def _add_neighbours(
    found: Candidates, sight: Sight, grid: Grid, head: int, role: int, most_liberties: int
) -> None:
    """Add the enemy chains that touch a weak chain and have no more than so many liberties."""
    enemy, stone = other(grid.colour[head]), head
    for _ in range(grid.size[head]):
        for step in STEPS:
            point = stone + step
            is_enemy = colour_at(sight, grid, point) == enemy
            if is_enemy and liberties_at(sight, grid, point) <= most_liberties:
                _add_chain(found, grid.chain[point], role)
        stone = grid.next_stone[stone]


@kernel
def _look_beyond(found: Candidates, sight: Sight, grid: Grid, count: int, defender: int) -> None:
    """What lies beside the target's liberties: room to net or to jump, friends and guards."""
    for index in range(count):
        for step in STEPS:
            point = found.liberties[index] + step
            colour = colour_at(sight, grid, point)
            if colour == EMPTY:
                offer(found, point, _BESIDE_A_LIBERTY)
            elif colour != EDGE and liberties_at(sight, grid, point) < sight.enough:
                _add_chain(found, grid.chain[point], FRIEND if colour == defender else GUARD)


@kernel
def foresee(
    sight: Sight, grid: Grid, point: int, player: int, target: int
) -> tuple[int, int, bool, bool]:
    """What a stone here would do, without playing it.

    Returns about how many liberties it would have, how many weak stones it would join, whether it
    touches the target, and whether it captures or gets a chain out of atari.
    """
    liberties = joined = 0
    on_target = urgent = False
    for side in range(4):
        neighbour = point + STEPS[side]
        colour = colour_at(sight, grid, neighbour)
        if colour == EMPTY:
            liberties += 1
        if colour == EMPTY or colour == EDGE:
            continue
        count, head = liberties_at(sight, grid, neighbour), distinct_chain(grid, point, side)
        if count == sight.enough:
            liberties += count * (colour == player)
        elif head:
            on_target |= head == grid.chain[target]
            urgent |= count == 1
            if colour == player:
                liberties += count - 1
                joined += grid.size[head]
            elif count == 1:
                liberties += min(grid.size[head], 2)
    return min(liberties, sight.enough), joined, on_target, urgent
