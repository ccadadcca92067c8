"""The two endings that depend on regions: the attackers' ring and the king's edge fort.

Regions are flooded a rank at a time, in `state.flood`, with a mask for each rank.
"""

import numpy as np

from moyo.games.tafl.captures import is_hostile
from moyo.games.tafl.moves import is_mobile
from moyo.games.tafl.squares import (
    ATTACKERS,
    DEFENDERS,
    GUARD,
    KIND,
    RANK,
    SIDE,
    STEPS,
    line_and_place,
    square_on,
)
from moyo.games.tafl.state import State, occupied_in
from moyo.games.tafl.tables import RIM, Tables
from moyo.kernels import kernel
from moyo.kernels.bits import lowest

_WET, _DRY = 0, 1  # the rows of `state.flood`: what has been reached, and what may be
_ANY_DEFENDER = 0


@kernel
def is_encircled(state: State, tables: Tables) -> bool:
    """Whether the attackers cut every defender off from the edge."""
    size = tables.size
    whole = (2 << size) - 2
    for row in range(1, size + 1):
        # The larger of two masks has the last piece of the line, which sees the edge.
        if state.lines[DEFENDERS, RANK, row] > state.lines[ATTACKERS, RANK, row]:
            return False
        passable = whole & ~occupied_in(state, ATTACKERS, RANK, row)
        state.flood[_DRY, row] = passable
        state.flood[_WET, row] = passable & (whole if row == 1 or row == size else 2 | 1 << size)
    return not _floods_to(state, size, _ANY_DEFENDER)


@kernel
def _floods_to(state: State, size: int, quarry: int) -> bool:
    """Spread the flood until it stands still, or covers the quarry: a square, or _ANY_DEFENDER."""
    quarry_row, quarry_column = line_and_place(quarry, RANK)
    state.flood[_WET, 0] = state.flood[_WET, size + 1] = 0
    is_rising = True
    while is_rising:
        is_rising = False
        for turn in range(1, 2 * size):  # up the board and down again
            row = turn if turn <= size else 2 * size - turn
            before, passable = np.int64(state.flood[_WET, row]), np.int64(state.flood[_DRY, row])
            beside = np.int64(state.flood[_WET, row - 1] | state.flood[_WET, row + 1])
            wet, wider = np.int64(0), (before | beside) & passable
            while wider != wet:
                wet = wider
                wider = (wet | wet << 1 | wet >> 1) & passable
            if row == quarry_row and wet >> quarry_column & 1:
                return True
            if quarry == _ANY_DEFENDER and wet & state.lines[DEFENDERS, RANK, row]:
                return True
            state.flood[_WET, row] = wet
            is_rising |= wet != before
    return False


@kernel
def has_fort(state: State, tables: Tables) -> bool:
    """Whether the king is on the edge, can move, and is behind a wall that cannot be broken."""
    king, size = state.king, tables.size
    if not (tables.marks[king] & RIM and state.count[ATTACKERS]):
        return False
    for step in STEPS:
        if state.board[king + step] & SIDE == ATTACKERS:
            return False
    if not is_mobile(state, tables, king):
        return False
    # The attackers spread over the empty squares, and over each defender that they could take.
    king_row, king_column = line_and_place(king, RANK)
    for row in range(1, size + 1):
        state.flood[_WET, row] = state.lines[ATTACKERS, RANK, row]
        state.flood[_DRY, row] = (2 << size) - 2 & ~occupied_in(state, DEFENDERS, RANK, row)
    state.flood[_DRY, king_row] |= 1 << king_column
    while True:
        if _floods_to(state, size, king):
            return False
        if not _breach(state, tables):
            return True


@kernel
def _breach(state: State, tables: Tables) -> bool:
    """Let the flood through the defenders that could be taken from it. Returns whether any can."""
    is_breached = False
    for row in range(1, tables.size + 1):
        men = occupied_in(state, DEFENDERS, RANK, row) & ~state.flood[_DRY, row]
        while men:
            column = lowest(men)
            men &= men - 1
            if _is_exposed(state, tables, square_on(RANK, row, column)):
                state.flood[_DRY, row] |= 1 << column
                is_breached = True
    return is_breached


@kernel
def _is_exposed(state: State, tables: Tables, square: int) -> bool:
    victim = state.board[square]
    for step in STEPS:
        hammer, anvil = square + step, square - step
        if _admits_attacker(state, tables, hammer) and (
            _admits_attacker(state, tables, anvil) or is_hostile(state, tables, anvil, victim)
        ):
            return bool(victim & KIND != GUARD)
    return False


@kernel(inline=True)
def _admits_attacker(state: State, tables: Tables, square: int) -> bool:
    row, column = line_and_place(square, RANK)
    stops = tables.stops[ATTACKERS, tables.zone[square], RANK, row]
    return bool((state.flood[_WET, row] & stops) >> column & 1)
