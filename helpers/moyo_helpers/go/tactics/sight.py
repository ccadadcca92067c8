"""How reading kernels look at the board, so that their footprint is exact and still small.

A kernel learns of a grid only through the functions here. It may count a chain's liberties only up
to `enough`. A chain with fewer is weak, and only of a weak chain may it use the size, the head, the
stones or the liberties.

Afterwards `mark_footprint` takes each chain of the starting position that was looked at. If it has
`enough` liberties on which nothing was ever played, then its stones and those liberties are marked.
On any board that agrees there, it and whatever joins it are never weak, however the rest of it
differs. Otherwise the chain and all around it are marked, so it is the very same chain. A move
looks at its neighbours, so every chain that it joins, captures or shortens is of one kind or the
other. Hence each answer given here would be the same on both boards, and so would the reading.

A `glance` marks one point and no chain. That is enough for its colour, which only a move there or a
capture can change. A chain that has been glanced at all round is known, however strong it is.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, is_suicide, list_liberties, play, set_up
from moyo.games.go.points import EMPTY, PASS, POINTS, STEPS
from moyo.kernels import kernel

_GLANCED = 2  # in `looked`, where a full look is 1


class Sight:
    start: Grid
    enough: int  # liberties; at least 3
    looked: Annotated[NDArray[np.uint8], POINTS]
    played: Annotated[NDArray[np.uint8], POINTS]
    marked: Annotated[NDArray[np.uint8], POINTS]  # by head
    counted_for: Annotated[NDArray[np.int16], POINTS]  # by liberty: the last head that counted it


@kernel
def begin(sight: Sight, stones: NDArray[np.uint8], to_move: int, ko: int, enough: int) -> None:
    set_up(sight.start, stones, to_move, ko)
    sight.start.hash = 0  # so that it tells only of the changes, not of stones far away
    sight.enough = enough
    for point in range(POINTS):
        sight.looked[point] = sight.played[point] = 0
        sight.marked[point] = sight.counted_for[point] = 0


@kernel(inline=True)
def colour_at(sight: Sight, grid: Grid, point: int) -> int:
    sight.looked[point] = 1
    return int(grid.colour[point])


@kernel(inline=True)
def glance(sight: Sight, grid: Grid, point: int) -> int:
    """A point's colour, for a kernel that asks nothing more about a stone there."""
    sight.looked[point] |= _GLANCED
    return int(grid.colour[point])


@kernel(inline=True)
def liberties_at(sight: Sight, grid: Grid, stone: int) -> int:
    """How many liberties this stone's chain has, up to `enough`."""
    sight.looked[stone] = 1
    return int(min(grid.liberties[grid.chain[stone]], sight.enough))


@kernel
def weak_liberties(sight: Sight, grid: Grid, head: int, found: NDArray[np.int16]) -> int:
    """Write a weak chain's liberties into `found`, and return how many there are."""
    count = list_liberties(grid, head, found)
    for index in range(count):
        sight.looked[found[index]] = 1
    return count


@kernel(inline=True)
def is_ko_for(sight: Sight, grid: Grid, point: int, player: int) -> bool:
    """Whether simple ko forbids the move. Whose ko it is follows from the stones around it."""
    _look_around(sight, point)
    return point == grid.ko and player == grid.to_move


@kernel(inline=True)
def has_room(sight: Sight, grid: Grid, point: int, player: int) -> bool:
    """Whether a stone on this empty point would have a liberty."""
    _look_around(sight, point)
    return not is_suicide(grid, point, player)


@kernel
def try_move(sight: Sight, grid: Grid, move: int, player: int) -> None:
    if move != PASS:
        sight.played[move] = 1
        _look_around(sight, move)
    play(grid, move, player)


@kernel(inline=True)
def _look_around(sight: Sight, point: int) -> None:
    sight.looked[point] = 1
    for step in STEPS:
        sight.looked[point + step] = 1


@kernel
def mark_footprint(sight: Sight, footprint: NDArray[np.uint8]) -> None:
    for point in range(POINTS):
        footprint[point] |= sight.looked[point] != 0
    for point in range(POINTS):
        head = sight.start.chain[point]
        if sight.looked[point] & 1 and head and not sight.marked[head]:
            sight.marked[head] = 1
            _mark_chain(sight, head, footprint)


@kernel
def _mark_chain(sight: Sight, head: int, footprint: NDArray[np.uint8]) -> None:
    """Go round the chain for liberties that are marked already, then for others, then for all."""
    grid, untouched, stone = sight.start, 0, head
    for lap in range(3):
        for _ in range(grid.size[head]):
            footprint[stone] = 1
            for step in STEPS:
                point = stone + step
                is_witness = grid.colour[point] == EMPTY and not sight.played[point]
                if untouched == sight.enough:
                    break
                if lap == 2:
                    footprint[point] = 1
                elif is_witness and sight.counted_for[point] != head and (lap or footprint[point]):
                    footprint[point], sight.counted_for[point] = 1, head
                    untouched += 1
            stone = grid.next_stone[stone]
