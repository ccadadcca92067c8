"""The state of one playout: a grid, with the lists that make choosing a move quick."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, other, play
from moyo.games.go.points import EMPTY, PASS, POINTS, STEPS
from moyo.kernels import kernel

MOST_CANDIDATES = 32
MOST_ATARIS = 64

# Knuth's linear congruential generator, of which only the high bits are used.
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407
_BITS = 31


class Playout:
    grid: Grid
    trial: Grid  # for reading ahead
    random: int
    last: int  # the latest move
    played: Annotated[NDArray[np.int8], POINTS]  # the colour that first played on each point
    empty_count: int
    empties: Annotated[NDArray[np.int16], POINTS]
    place: Annotated[NDArray[np.int16], POINTS]  # by empty point: its index in `empties`
    atari_count: int
    ataris: Annotated[NDArray[np.int16], MOST_ATARIS]  # stones that have been in atari
    candidate_count: int
    candidates: Annotated[NDArray[np.int16], MOST_CANDIDATES]
    stamp: int
    seen: Annotated[NDArray[np.int64], POINTS]  # by point: the stamp of the last walk to reach it
    queue: Annotated[NDArray[np.int16], POINTS]
    owner: Annotated[NDArray[np.int8], POINTS]


@kernel
def begin(playout: Playout, grid: Grid, last: int, seed: int) -> None:
    playout.grid = grid
    playout.last, playout.random = last, seed
    for _ in range(2):  # so that consecutive seeds have nothing in common
        playout.random ^= below(playout, 1 << _BITS)
    playout.empty_count = playout.atari_count = playout.candidate_count = 0
    for point in range(POINTS):
        playout.played[point] = EMPTY
        if grid.colour[point] == EMPTY:
            _add_empty(playout, point)
        elif grid.chain[point] == point:
            _note_atari(playout, point)


@kernel
def advance(playout: Playout, move: int) -> None:
    """Play a legal move for the side to move."""
    grid, player = playout.grid, playout.grid.to_move
    play(grid, move, player)
    playout.last = move
    if move == PASS:
        return
    playout.played[move] = playout.played[move] or player
    playout.empty_count -= 1
    swap_empties(playout, playout.place[move], playout.empty_count)
    for index in range(grid.removed_count):
        _add_empty(playout, grid.removed[index])
    _note_atari(playout, move)
    for step in STEPS:
        if in_atari(grid, move + step, other(player)):
            _note_atari(playout, move + step)


@kernel(inline=True)
def in_atari(grid: Grid, point: int, player: int) -> bool:
    """Whether the player has a stone here, with one liberty."""
    return bool((grid.colour[point] == player) & (grid.liberties[grid.chain[point]] == 1))


@kernel(inline=True)
def below(playout: Playout, limit: int) -> int:
    """A random whole number from 0 up to but not including the limit."""
    playout.random = playout.random * _MULTIPLIER + _INCREMENT
    return (((playout.random >> (64 - _BITS)) & ((1 << _BITS) - 1)) * limit) >> _BITS


@kernel(inline=True)
def propose(playout: Playout, move: int) -> None:
    if playout.candidate_count < MOST_CANDIDATES:
        playout.candidates[playout.candidate_count] = move
        playout.candidate_count += 1


@kernel(inline=True)
def swap_empties(playout: Playout, first: int, second: int) -> None:
    one, another = playout.empties[first], playout.empties[second]
    playout.empties[first], playout.empties[second] = another, one
    playout.place[another], playout.place[one] = first, second


@kernel(inline=True)
def _add_empty(playout: Playout, point: int) -> None:
    playout.empties[playout.empty_count], playout.place[point] = point, playout.empty_count
    playout.empty_count += 1


@kernel(inline=True)
def _note_atari(playout: Playout, stone: int) -> None:
    grid = playout.grid
    if grid.liberties[grid.chain[stone]] == 1 and playout.atari_count < MOST_ATARIS:
        playout.ataris[playout.atari_count] = stone
        playout.atari_count += 1
