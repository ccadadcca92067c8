"""The moves of a playout: answer the last move if it calls for that, or else play at random."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import distinct_chain, other
from moyo.games.go.points import AROUND, EMPTY, NOWHERE, PASS, STEPS
from moyo.games.go.random_play import is_eye
from moyo.kernels import kernel
from moyo_helpers.go.playouts.fights import (
    OUT_OF_DANGER,
    counter_capture,
    first_liberty,
    is_sacrifice,
    liberties_after,
    starts_ladder,
    vital_point,
)
from moyo_helpers.go.playouts.playout import Playout, below, in_atari, propose, swap_empties
from moyo_helpers.go.playouts.shapes import ANYWHERE, CERTAIN, shape_code

_SMALLEST_WALL = 3  # stones in a chain that may have just closed an eye space

# In per cent. Never skipping a rule would make the same mistake in every playout.
_ANSWERS_ATARI = 90
_FIGHTS_FOR_LIBERTIES = 60
_CAPTURES_ELSEWHERE = 50


@kernel
def choose(playout: Playout, keenness: NDArray[np.uint8]) -> int:
    """A legal move, or PASS if only eyes and bad self-ataris are left."""
    playout.candidate_count = 0
    if playout.last > NOWHERE and playout.grid.chain[playout.last]:
        if below(playout, 100) < _ANSWERS_ATARI:
            _answer_atari(playout)
        if not playout.candidate_count:
            _spoil_eye(playout)
        if not playout.candidate_count and _minds_liberties(playout):
            _fight_for_liberties(playout)
        if not playout.candidate_count:
            _make_eye(playout)
        if not playout.candidate_count:
            _race(playout)
        if not playout.candidate_count:
            _answer_shape(playout, keenness)
    if not playout.candidate_count and below(playout, 100) < _CAPTURES_ELSEWHERE:
        _capture_elsewhere(playout)
    if playout.candidate_count:
        return int(playout.candidates[below(playout, playout.candidate_count)])
    return _any_move(playout, keenness)


@kernel
def _answer_atari(playout: Playout) -> None:
    """Capture the last stone played, or save what it has put in atari."""
    grid, player = playout.grid, playout.grid.to_move
    if in_atari(grid, playout.last, other(player)):
        _propose_capture(playout, playout.last)
        if playout.candidate_count:
            return
    for step in STEPS:
        stone = playout.last + step
        if in_atari(grid, stone, player):
            escape = first_liberty(grid, stone, NOWHERE)
            gained = liberties_after(playout, grid, escape, player, OUT_OF_DANGER)
            if gained != 2 or not starts_ladder(playout, grid, escape, stone):
                _propose_if_safe(playout, escape)
            capture = counter_capture(grid, stone)
            if capture != NOWHERE:
                propose(playout, capture)


@kernel
def _spoil_eye(playout: Playout) -> None:
    """Take the vital point of a space that the last move has closed or emptied."""
    grid = playout.grid
    if grid.removed_count < _SMALLEST_WALL and grid.size[grid.chain[playout.last]] < _SMALLEST_WALL:
        return
    for step in STEPS:
        if grid.colour[playout.last + step] == EMPTY:
            vital = vital_point(playout, playout.last + step, other(grid.to_move))
            if vital != NOWHERE:
                propose(playout, vital)


@kernel(inline=True)
def _minds_liberties(playout: Playout) -> bool:
    """Always at first if the last move ran, or a search would think that running may work."""
    grid, is_first = playout.grid, playout.played[playout.last] == EMPTY
    head = grid.chain[playout.last]
    ran = is_first and grid.liberties[head] == 2 and grid.size[head] > 1
    return bool(ran or below(playout, 100) < _FIGHTS_FOR_LIBERTIES)


@kernel
def _fight_for_liberties(playout: Playout) -> None:
    """Where the last move leaves a chain with two liberties, take the one that would gain more."""
    grid = playout.grid
    if grid.liberties[grid.chain[playout.last]] == 2:
        _propose_liberties(playout, playout.last)
    for side in range(4):
        head = distinct_chain(grid, playout.last, side)
        if (grid.colour[head] == grid.to_move) & (grid.liberties[head] == 2):
            _propose_liberties(playout, head)


@kernel
def _propose_liberties(playout: Playout, stone: int) -> None:
    grid, liberty = playout.grid, int(NOWHERE)
    for _ in range(2):
        liberty = first_liberty(grid, stone, liberty)
        gained = liberties_after(playout, grid, liberty, grid.colour[stone], OUT_OF_DANGER)
        if gained == OUT_OF_DANGER and not is_eye(grid, liberty, grid.to_move):
            _propose_if_safe(playout, liberty)


@kernel
def _make_eye(playout: Playout) -> None:
    """Block a stone that is short of liberties, where that closes an eye."""
    grid, player = playout.grid, playout.grid.to_move
    if grid.liberties[grid.chain[playout.last]] > OUT_OF_DANGER:
        return
    for step in STEPS:
        block = playout.last + step
        if grid.colour[block] == EMPTY:
            grid.colour[block], closes = player, False
            for beyond in STEPS:
                eye = block + beyond
                closes |= grid.colour[eye] == EMPTY and is_eye(grid, eye, player)
            grid.colour[block] = EMPTY
            if closes:
                _propose_if_safe(playout, block)


@kernel
def _race(playout: Playout) -> None:
    """Where the last move leaves several stones with two liberties, attack a neighbour as weak."""
    grid, player = playout.grid, playout.grid.to_move
    for side in range(4):
        stone = head = distinct_chain(grid, playout.last, side)
        if grid.colour[head] != player or grid.liberties[head] != 2 or grid.size[head] == 1:
            continue
        for _ in range(grid.size[head]):
            for step in STEPS:
                rival = grid.chain[stone + step]
                if grid.colour[rival] == other(player) and grid.liberties[rival] <= 2:
                    liberty = int(NOWHERE)
                    for _ in range(grid.liberties[rival]):
                        liberty = first_liberty(grid, rival, liberty)
                        _propose_if_safe(playout, liberty)
            stone = grid.next_stone[stone]


@kernel
def _answer_shape(playout: Playout, keenness: NDArray[np.uint8]) -> None:
    grid, bar = playout.grid, below(playout, CERTAIN)
    for place, step in enumerate(AROUND):
        point = playout.last + step
        is_keen = grid.colour[point] == EMPTY and keenness[place, shape_code(grid, point)] > bar
        if is_keen and not is_eye(grid, point, grid.to_move):
            _propose_if_safe(playout, point)


@kernel
def _capture_elsewhere(playout: Playout) -> None:
    grid, kept = playout.grid, 0
    for index in range(playout.atari_count):
        stone = playout.ataris[index]
        if grid.chain[stone] and grid.liberties[grid.chain[stone]] == 1:
            playout.ataris[kept] = stone
            kept += 1
            if grid.colour[stone] != grid.to_move:
                _propose_capture(playout, stone)
    playout.atari_count = kept


@kernel
def _propose_capture(playout: Playout, stone: int) -> None:
    move = first_liberty(playout.grid, stone, NOWHERE)
    if move != playout.grid.ko:
        propose(playout, move)


@kernel
def _propose_if_safe(playout: Playout, move: int) -> None:
    grid = playout.grid
    if move != grid.ko and liberties_after(playout, grid, move, grid.to_move, 2) == 2:
        propose(playout, move)


@kernel
def _any_move(playout: Playout, keenness: NDArray[np.uint8]) -> int:
    """Poor shapes are often passed over, but only while there is something else."""
    grid, player = playout.grid, playout.grid.to_move
    last_resort = int(PASS)
    for untried in range(playout.empty_count, 0, -1):
        index = below(playout, untried)
        move = int(playout.empties[index])
        if move != grid.ko and not is_eye(grid, move, player):
            is_keen = keenness[ANYWHERE, shape_code(grid, move)] > below(playout, CERTAIN)
            if is_keen or last_resort == PASS:
                liberties = liberties_after(playout, grid, move, player, 2)
                if liberties == 2 or (liberties == 1 and is_sacrifice(playout, move, player)):
                    last_resort = _leaving_room(playout, move) if liberties == 2 else move
                    if is_keen:
                        break
        swap_empties(playout, index, untried - 1)
    return last_resort


@kernel
def _leaving_room(playout: Playout, move: int) -> int:
    """In place of a move at the closed end of one's own space, the next point, making an eye."""
    grid, exits, beyond = playout.grid, 0, move
    for step in STEPS:
        if grid.colour[move + step] == other(grid.to_move):
            return move
        if grid.colour[move + step] == EMPTY:
            exits, beyond = exits + 1, move + step
    makes_eye = exits == 1 and liberties_after(playout, grid, beyond, grid.to_move, 2) == 2
    return beyond if makes_eye else move
