"""The moves worth trying in a fight, and the weak chains that take part, each with its role."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, distinct_chain, other
from moyo.games.go.points import EDGE, EMPTY, NOWHERE, PASS, POINTS, STEPS
from moyo.kernels import kernel
from moyo.kernels.bits import BITS, bit
from moyo_helpers.go.tactics.sight import Sight, colour_at, liberties_at, weak_liberties
from moyo_helpers.go.tactics.tree import Search

MOST_LIBERTIES = 6  # a chain with this many is beyond tactics
ROLES = 9  # each goal names its own, below `BYSTANDER`
BYSTANDER = ROLES - 1
_NARROW, _WIDE = 3, 4  # what `foresee` gives at the two liberties of a ladder in the open
_LONG = 8  # stones: a ladder of so many is read to its end, whatever it meets
AMPLE_THREATS = 3  # a ko master with so many is taken to have no end of them


class Candidates:
    count: int
    point: Annotated[NDArray[np.int16], POINTS]
    purposes: Annotated[NDArray[np.int16], POINTS]  # bits, which each goal names
    index: Annotated[NDArray[np.int16], POINTS]  # by point; valid if `point` leads back to it
    # What `foresee` says of each, for the side to move, once the guide has been told.
    room: Annotated[NDArray[np.int16], POINTS]
    is_urgent: Annotated[NDArray[np.uint8], POINTS]
    chain_count: int
    head: Annotated[NDArray[np.int16], POINTS]
    role: Annotated[NDArray[np.int8], POINTS]
    touching: Annotated[NDArray[np.int64], POINTS]  # a bit for each place, as far as was looked
    place: Annotated[NDArray[np.int16], POINTS]  # by head; valid if `head` leads back to it
    liberties: Annotated[NDArray[np.int16], MOST_LIBERTIES]  # of the chain in hand


@kernel(inline=True)
def index_of(found: Candidates, point: int) -> int:
    """-1 if it is no candidate."""
    index = found.index[point]
    return int(index) if (index < found.count) & (found.point[index] == point) else -1


@kernel(inline=True)
def place_of(found: Candidates, head: int) -> int:
    """-1 if the chain is a bystander."""
    place = found.place[head]
    return int(place) if (place < found.chain_count) & (found.head[place] == head) else -1


@kernel
def offer(found: Candidates, point: int, purpose: int) -> None:
    index = index_of(found, point)
    if index >= 0:
        found.purposes[index] |= purpose
    else:
        found.index[point] = found.count
        found.point[found.count], found.purposes[found.count] = point, purpose
        found.count += 1


@kernel
def add_chain(found: Candidates, head: int, role: int) -> int:
    """Returns its place. A chain keeps the first role that it is given."""
    if place_of(found, head) < 0:
        place = found.place[head] = found.chain_count
        found.head[place], found.role[place], found.touching[place] = head, role, 0
        found.chain_count += 1
    return int(found.place[head])


@kernel
def add_neighbours(
    found: Candidates, sight: Sight, grid: Grid, head: int, role: int, most_liberties: int
) -> None:
    """Add the weak enemy chains that touch a weak chain and have at most so many liberties."""
    enemy, stone, own = other(grid.colour[head]), head, found.place[head]
    most_liberties = min(most_liberties, sight.enough - 1)
    for _ in range(grid.size[head]):
        for step in STEPS:
            point = stone + step
            is_enemy = colour_at(sight, grid, point) == enemy
            if is_enemy and liberties_at(sight, grid, point) <= most_liberties:
                place = add_chain(found, grid.chain[point], role)
                if max(own, place) < BITS:
                    found.touching[own] |= bit(place)
                    found.touching[place] |= bit(own)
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


@kernel
def ladder_move(search: Search, found: Candidates, grid: Grid, depth: int) -> int:
    """The next move of a ladder in the open, or NOWHERE. No guide can see where one ends."""
    sight, last, ways = search.sight, search.came_by[depth], found.liberties
    if last in (PASS, NOWHERE) or colour_at(sight, grid, last) == EMPTY:
        return NOWHERE
    mover = grid.colour[last]
    for step in STEPS:
        is_chased = colour_at(sight, grid, last + step) == other(mover)
        if is_chased and liberties_at(sight, grid, last + step) == 1:
            weak_liberties(sight, grid, grid.chain[last + step], ways)
            runs_on = foresee(sight, grid, ways[0], other(mover))[0] == 2
            return ways[0] if runs_on or grid.size[grid.chain[last + step]] >= _LONG else NOWHERE
    if liberties_at(sight, grid, last) > 2:
        return NOWHERE
    count, size = weak_liberties(sight, grid, grid.chain[last], ways), grid.size[grid.chain[last]]
    first, second = ways[0], ways[count - 1]
    one, two = foresee(sight, grid, first, mover)[0], foresee(sight, grid, second, mover)[0]
    is_open = size > 1 and min(one, two) == _NARROW and max(one, two) >= _WIDE
    if is_open or (size >= _LONG and min(one, two) <= _NARROW):
        return int(second if two > one else first)
    return NOWHERE


@kernel
def futile_ko(search: Search, found: Candidates, grid: Grid, depth: int, player: int) -> int:
    """The candidate that is not worth trying against ample ko threats, or NOWHERE.

    Taking a ko only uses up a threat, unless there is a second ko to take next. So a ko that needs
    many approach moves is read as easily as a direct one, and a double ko still holds.
    """
    futile = kos = 0
    if search.ko_master == player or search.threats[depth] < AMPLE_THREATS:
        return NOWHERE
    for index in range(found.count):
        if found.is_urgent[index] and _is_ko(search.sight, grid, found.point[index], player):
            futile, kos = found.point[index], kos + 1
    return futile if kos == 1 else NOWHERE


@kernel
def _is_ko(sight: Sight, grid: Grid, point: int, player: int) -> bool:
    taken = 0
    for step in STEPS:
        colour = colour_at(sight, grid, point + step)
        if colour != EDGE and colour != other(player):
            return False
        if colour != EDGE and liberties_at(sight, grid, point + step) == 1:
            taken += grid.size[grid.chain[point + step]]
    return taken == 1
