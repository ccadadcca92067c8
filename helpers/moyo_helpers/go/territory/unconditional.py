"""Unconditional life and territory, in GNU Go's sense, which goes further than Benson's.

A point is a player's if the opponent could not make a living group on it with any number of moves
in a row. So let the opponent try: capture all that can be captured, line the player's walls, and
then make eyes with what room is left. Whatever ends in atari was never going to live.
"""

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point
from moyo.games.go.benson import Regions, pass_alive, solve
from moyo.games.go.board import Board
from moyo.games.go.grid import Grid, is_suicide, other, play, touches
from moyo.games.go.points import (
    AROUND,
    BLACK,
    EDGE,
    EMPTY,
    NOWHERE,
    POINTS,
    STEPS,
    STRIDE,
    WHITE,
)
from moyo.kernels import allocate, kernel
from moyo_helpers.go.playouts.fights import first_liberty, liberties_after
from moyo_helpers.go.playouts.playout import Playout, in_atari

_PLENTY = 4  # liberties

_CAPTURABLE, _INVINCIBLE, _LONE_PAIR = range(3)


def sure_points(board: Board) -> dict[Point, int]:
    """Who is sure of each settled point."""
    if board.rules.suicide:  # the opponent can clear a space and start again
        return pass_alive(board)
    owner, playout, regions = np.zeros(POINTS, np.int8), allocate(Playout), allocate(Regions)
    for player in (BLACK, WHITE):
        board.grid(playout.grid)
        _mark_sure(playout, regions, player, np.zeros(POINTS, np.int8), owner)
    return {Point(point): player for point, player in enumerate(owner.tolist()) if player}


@kernel
def _mark_sure(
    playout: Playout, regions: Regions, player: int, kind: NDArray[np.int8], owner: NDArray[np.int8]
) -> None:
    grid, invader = playout.grid, other(player)
    solve(grid, player, False, regions)
    for point in range(POINTS):
        if regions.alive[grid.chain[point]]:
            kind[point], owner[point] = _INVINCIBLE, player
        elif grid.colour[point] == player and _is_lone_pair(grid, point):
            kind[point] = _LONE_PAIR
    if not regions.alive.any():
        return
    _capture_all(playout, player, kind)
    for point in range(POINTS):
        if kind[point] == _INVINCIBLE:
            for step in STEPS:
                _invade(grid, point + step, invader)
    _stretch(playout, invader, False)
    for point in range(POINTS):
        if kind[point] == _LONE_PAIR:
            _break_seki(playout, point)
            kind[point] = _CAPTURABLE
    _capture_all(playout, player, kind)
    _stretch(playout, invader, True)
    for point in range(POINTS):
        doomed = in_atari(grid, point, invader)
        if doomed or kind[point] == _INVINCIBLE:
            owner[point] = player
            for step in STEPS:
                if grid.colour[point + step] == EMPTY:
                    owner[point + step] = player


@kernel
def _invade(grid: Grid, point: int, invader: int) -> bool:
    possible = grid.colour[point] == EMPTY and not is_suicide(grid, point, invader)
    if possible:
        play(grid, point, invader)
    return bool(possible)


@kernel
def _capture_all(playout: Playout, player: int, kind: NDArray[np.int8]) -> None:
    """Take each chain that can be taken. A failed attempt is undone, and may work later."""
    grid, captured = playout.grid, True
    while captured:
        captured = False
        for head in range(POINTS):
            if grid.chain[head] != head or grid.colour[head] != player or kind[head] != _CAPTURABLE:
                continue
            playout.trial = grid
            filled = True
            while filled and grid.chain[head] == head:
                filled = False
                for point in range(STRIDE, POINTS - STRIDE):
                    filled |= touches(grid, point, head) and _invade(grid, point, other(player))
            if grid.colour[head] == player:
                playout.grid = playout.trial
            else:
                captured = True


@kernel
def _stretch(playout: Playout, invader: int, splitting: bool) -> None:
    """Extend from atari, and if `splitting` from two adjacent liberties, which are just one eye."""
    grid, extended = playout.grid, True
    while extended:
        extended = False
        for head in range(POINTS):
            if grid.chain[head] != head or grid.colour[head] != invader or grid.liberties[head] > 2:
                continue
            move = first_liberty(grid, head, NOWHERE)
            if grid.liberties[head] == 2:
                second = first_liberty(grid, head, move)
                if not splitting or abs(move - second) not in (1, STRIDE):
                    continue
                if _room(playout, second, invader) > _room(playout, move, invader):
                    move = second
            extended |= _invade(grid, move, invader)


@kernel
def _room(playout: Playout, point: int, invader: int) -> int:
    """Open neighbours count first, and then liberties."""
    room = liberties_after(playout, playout.grid, point, invader, _PLENTY)
    for step in STEPS:
        room += (_PLENTY + 1) * (playout.grid.colour[point + step] == EMPTY)
    return room


@kernel
def _is_lone_pair(grid: Grid, point: int) -> bool:
    """Whether the chain is two stones, clear of the edge and of their friends."""
    if grid.size[grid.chain[point]] != 2:
        return False
    for stone in (grid.chain[point], grid.next_stone[grid.chain[point]]):
        for step in AROUND:
            colour = grid.colour[stone + step]
            friend = colour == grid.colour[point] and grid.chain[stone + step] != grid.chain[point]
            if friend or colour == EDGE:
                return False
    return True


@kernel
def _break_seki(playout: Playout, stone: int) -> None:
    """Allow for the one seki whose outer group would not get two eyes by capturing.

    O O O . O O    X can attack only by adding a third stone, which does leave room for two,
    O . X X . O    so add it now. The stones of O above and below X must be one chain.
    O O . O O O
    """
    grid, trial, player = playout.grid, playout.trial, playout.grid.colour[stone]
    along = grid.next_stone[stone] - stone
    if grid.size[grid.chain[stone]] != 2 or along not in (1, STRIDE):
        return
    if grid.colour[stone - along] != EMPTY or grid.colour[stone + 2 * along] != EMPTY:
        return
    for across in (STRIDE + 1 - along, along - STRIDE - 1):
        if grid.colour[stone + across] == grid.colour[stone + along - across] == EMPTY:
            playout.trial = grid
            one, another = stone - across, stone + along + across
            _invade(trial, one, other(player))
            _invade(trial, another, other(player))
            if trial.chain[one] != 0 and trial.chain[one] == trial.chain[another]:
                play(grid, stone - along, player)
                return
