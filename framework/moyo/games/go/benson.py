"""Benson's algorithm: the chains that cannot be captured even if their owner always passes.

A player's stones divide the rest of the board into regions. A region is vital to a chain if every
point in it that the opponent cannot fill for good is next to that chain. A chain with fewer than
two vital regions is dropped, along with the regions it borders, until nothing changes.

`pass_alive` answers for a `Board`. Kernels use `mark_pass_alive` and `mark_area`, or call
`solve` and read the `Regions`.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point
from moyo.games.go.board import Board
from moyo.games.go.grid import Grid, distinct_chain, other, touches
from moyo.games.go.points import BLACK, EMPTY, POINTS, STEPS, WHITE
from moyo.kernels import allocate, kernel

EYES_TO_LIVE = 2


class Regions:
    """What `solve` finds for one player. Regions are numbered from 1 to `count`."""

    count: int
    region: Annotated[NDArray[np.int16], POINTS]  # by point; 0 on the player's stones and the edge
    alive: Annotated[NDArray[np.uint8], POINTS]  # by head: whether the chain is pass-alive
    safe: Annotated[NDArray[np.uint8], POINTS]  # by region: only pass-alive chains border it
    invaded: Annotated[NDArray[np.uint8], POINTS]  # by region: it has stones of the opponent's
    inner: Annotated[NDArray[np.int16], POINTS]  # by region: points away from the player
    vital_to: Annotated[NDArray[np.int16], POINTS, 4]  # by region: heads, or 0
    eyes: Annotated[NDArray[np.int16], POINTS]  # by head: its safe, vital regions
    queue: Annotated[NDArray[np.int16], POINTS]


def pass_alive(board: Board) -> dict[Point, int]:
    """Who is sure of each settled point: pass-alive stones, and the regions they hold.

    A stone on a point that belongs to the other colour is unconditionally dead.
    """
    owner = np.zeros(POINTS, np.int8)
    mark_pass_alive(board.grid(), board.rules.suicide, allocate(Regions), owner)
    return {point: int(owner[point]) for point in board.points if owner[point] != EMPTY}


@kernel
def mark_pass_alive(grid: Grid, suicide: bool, regions: Regions, owner: NDArray[np.int8]) -> None:
    """Give `owner` the colour that is sure of each point, or EMPTY."""
    owner[:] = EMPTY
    for player in (BLACK, WHITE):
        solve(grid, player, suicide, regions)
        for point in range(POINTS):
            if regions.alive[grid.chain[point]] or holds(regions, regions.region[point]):
                owner[point] = player


@kernel
def mark_area(grid: Grid, suicide: bool, regions: Regions, owner: NDArray[np.int8]) -> None:
    """Give `owner` the area count of each point, once unconditionally dead stones are off."""
    for point in range(POINTS):
        owner[point] = grid.colour[point] if grid.chain[point] else EMPTY
    for player in (BLACK, WHITE):
        solve(grid, player, suicide, regions)
        for point in range(POINTS):
            region = regions.region[point]
            surrounded = region != 0 and not regions.invaded[region]
            if holds(regions, region) or (surrounded and owner[point] == EMPTY):
                owner[point] = player


@kernel(inline=True)
def holds(regions: Regions, region: int) -> bool:
    """Whether pass-alive chains enclose the region, and leave no room for two eyes in it."""
    return bool(regions.safe[region] and regions.inner[region] < EYES_TO_LIVE)


@kernel
def solve(grid: Grid, player: int, suicide: bool, regions: Regions) -> None:
    """Find a player's pass-alive chains. With `suicide`, the opponent can empty a region again."""
    regions.count, regions.safe[0] = 0, False
    chains = 0
    for point in range(POINTS):
        regions.region[point] = regions.eyes[point] = 0
        regions.alive[point] = (grid.colour[point] == player) & (grid.chain[point] == point)
        chains += regions.alive[point]
    if chains == 0:
        return
    for point in range(POINTS):
        if grid.colour[point] == EMPTY and regions.region[point] == 0:
            _add_region(grid, point, player, suicide, regions)
    dropped = True
    while dropped:
        dropped = False
        for head in range(POINTS):
            if regions.alive[head] and regions.eyes[head] < EYES_TO_LIVE:
                _drop_chain(grid, head, regions)
                dropped = True


@kernel
def _add_region(grid: Grid, start: int, player: int, suicide: bool, regions: Regions) -> None:
    regions.count += 1
    region, candidates = regions.count, 0
    for side in range(4):
        head = distinct_chain(grid, start, side)
        regions.vital_to[region, side] = head if grid.colour[head] == player else 0
        candidates += grid.colour[head] == player
    regions.queue[0], regions.region[start] = start, region
    done, found, inner, invaded = 0, 1, 0, False
    while done < found:
        point = regions.queue[done]
        done += 1
        if candidates and (suicide or grid.colour[point] == EMPTY):
            for side in range(4):
                head = regions.vital_to[region, side]
                if head and not touches(grid, point, head):
                    regions.vital_to[region, side] = 0
                    candidates -= 1
        borders = False
        for step in STEPS:
            colour = grid.colour[point + step]
            borders |= colour == player
            inside = (colour == EMPTY) | (colour == other(player))
            if inside and regions.region[point + step] == 0:
                regions.queue[found], regions.region[point + step] = point + step, region
                found += 1
        inner += not borders
        invaded |= grid.colour[point] != EMPTY
    regions.safe[region], regions.invaded[region], regions.inner[region] = True, invaded, inner
    for side in range(4):
        regions.eyes[regions.vital_to[region, side]] += 1


@kernel
def _drop_chain(grid: Grid, head: int, regions: Regions) -> None:
    regions.alive[head] = False
    stone = head
    for _ in range(grid.size[head]):
        for step in STEPS:
            region = regions.region[stone + step]
            if regions.safe[region]:
                regions.safe[region] = False
                for side in range(4):
                    regions.eyes[regions.vital_to[region, side]] -= 1
        stone = grid.next_stone[stone]
