"""The ways between two chains, and how many moves each would take to make solid.

A way steps through friendly stones for nothing, through an empty point for a move, and through a
weak enemy chain for as many moves as that has liberties.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid
from moyo.games.go.points import EDGE, EMPTY, POINTS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.tactics.sight import Sight, glance, liberties_at

LONGEST = 12  # moves
MOST_DISTANCES = 2 * LONGEST  # leaves room for the slack
FAR = 100
_ROOM = 4 * POINTS  # an enemy stone may be queued once from each side


class Ways:
    owner: int
    ends: Annotated[NDArray[np.int16], 2]
    arena: Annotated[NDArray[np.uint8], POINTS]  # ways leave it only along friendly stones
    length: int  # of the shortest, or FAR
    # By end and point: the moves that it takes to get there, those for the point included.
    distance: Annotated[NDArray[np.int8], 2, POINTS]
    count: int
    point: Annotated[NDArray[np.int16], POINTS]  # those on a short way, other than friendly stones
    friend_count: int
    friend: Annotated[NDArray[np.int16], POINTS]  # the heads of the friendly chains on one
    queued: Annotated[NDArray[np.int16], MOST_DISTANCES]
    queue: Annotated[NDArray[np.int16], MOST_DISTANCES, _ROOM]  # by distance


@kernel
def measure(ways: Ways, sight: Sight, grid: Grid, longest: int, slack: int) -> None:
    """Find the shortest way, if it is within `longest`, and those up to `slack` moves longer."""
    ways.length, ways.count, ways.friend_count = FAR, 0, 0
    for end in range(2):
        for point in range(POINTS):
            ways.distance[end, point] = FAR
    _spread(ways, sight, grid, 0, longest, slack)
    if ways.length != FAR:
        _spread(ways, sight, grid, 1, ways.length + slack, slack)


@kernel
def _spread(ways: Ways, sight: Sight, grid: Grid, end: int, limit: int, slack: int) -> None:
    """Spread from one end, and from the second only over what can be part of a short way."""
    distance, goal = ways.distance[end], grid.chain[ways.ends[1 - end]]
    for moves in range(limit + slack + 1):
        ways.queued[moves] = 0
    ways.queue[0, 0], ways.queued[0], distance[ways.ends[end]] = ways.ends[end], 1, 0
    moves = 0
    while moves <= limit:
        done = 0
        while done < ways.queued[moves]:
            point, done = ways.queue[moves, done], done + 1
            if distance[point] != moves:
                continue
            if grid.chain[point] == goal and ways.length == FAR:
                ways.length, limit = moves, moves + slack
            if end:
                _list(ways, grid, point)
            if grid.chain[point] == goal and moves and end:
                continue
            for step in STEPS:
                if distance[point + step] > moves:
                    cost = _cost(ways, sight, grid, point, point + step)
                    before = ways.distance[0, point + step] if end else cost
                    inside = grid.chain[point] == grid.chain[point + step] and cost == 0
                    is_short = before + moves <= limit + (0 if end else slack) or inside
                    if is_short and moves + cost < distance[point + step]:
                        distance[point + step] = total = moves + cost
                        if total <= limit + slack:
                            ways.queue[total, ways.queued[total]] = point + step
                            ways.queued[total] += 1
        moves += 1


@kernel(inline=True)
def _cost(ways: Ways, sight: Sight, grid: Grid, point: int, neighbour: int) -> int:
    if not ways.arena[neighbour] and grid.colour[point] != ways.owner:
        return FAR
    colour = glance(sight, grid, neighbour)
    if colour == ways.owner or (colour == grid.colour[point] and colour != EMPTY):
        return 0
    if colour == EDGE or not ways.arena[neighbour]:
        return FAR
    if colour == EMPTY:
        return 1
    liberties = liberties_at(sight, grid, neighbour)
    return FAR if liberties == sight.enough else liberties


@kernel(inline=True)
def _list(ways: Ways, grid: Grid, point: int) -> None:
    if grid.colour[point] != ways.owner:
        ways.point[ways.count] = point
        ways.count += 1
    elif grid.chain[point] == point:
        ways.friend[ways.friend_count] = point
        ways.friend_count += 1


@kernel
def detour(ways: Ways, grid: Grid, point: int) -> int:
    """How much longer than the shortest is a way through a listed point, not turning back there."""
    if grid.colour[point] == ways.owner:
        return int(ways.distance[0, point] + ways.distance[1, point] - ways.length)
    if grid.colour[point] != EMPTY:
        both = ways.distance[0, point] + ways.distance[1, point]
        return int(both - grid.liberties[grid.chain[point]] - ways.length)
    least = FAR
    for step in STEPS:
        entry = point + step
        if ways.distance[0, entry] < least:
            for onward in STEPS:
                way_out = point + onward
                turns_back = grid.chain[entry] != 0 and grid.chain[entry] == grid.chain[way_out]
                if entry != way_out and not turns_back:
                    least = min(least, ways.distance[0, entry] + ways.distance[1, way_out] + 1)
    return int(least - ways.length)
