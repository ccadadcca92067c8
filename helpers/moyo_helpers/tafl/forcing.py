"""The moves that a search tries first, and follows beyond its horizon."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl.captures import captures
from moyo.games.tafl.moves import generate
from moyo.games.tafl.squares import ATTACKERS, DEFENDERS, NOWHERE, RANK, move_of, square_on
from moyo.games.tafl.state import State
from moyo.kernels import kernel
from moyo.kernels.bits import lowest
from moyo.kernels.vectors import flags, load
from moyo_helpers.tafl.areas import (
    FEW_RANKS,
    RANKS,
    Area,
    across,
    area_in,
    beside,
    load_within,
    men_of,
    only,
    slides,
)
from moyo_helpers.tafl.dangers import blocks, escape, king_capture, slides_to
from moyo_helpers.tafl.terms import anvils_against, reach_of
from moyo_helpers.tafl.terrain import HIS_MAJESTY, Terrain

Moves = NDArray[np.int32]

WITHIN_HORIZON = -1
ONLY_RECAPTURES = 2  # plies past the horizon, from which other captures are left alone
LAST_KING_THREAT = 0  # the last ply past the horizon at which the king's threats are tried


@kernel
def list_forcing(terrain: Terrain, state: State, beyond: int, moves: Moves, hints: Moves) -> int:
    """A win; or every defence against an escape; or captures, and the king's threats to escape."""
    tables, side = terrain.tables, state.to_move
    way_out = escape(state, tables)
    win = king_capture(state, tables, moves) if side == ATTACKERS else way_out
    if state.berserker or (way_out and side == ATTACKERS and terrain.has_leaps):
        count = generate(state, tables, moves, 0)
    elif win:
        moves[0], count = win, 1
    elif way_out:
        count = blocks(state, tables, way_out, moves)
    elif tables.size < FEW_RANKS:
        count = _attacks(terrain, state, beyond, moves, load(terrain.squares, 0, FEW_RANKS))
    else:
        count = _attacks(terrain, state, beyond, moves, load(terrain.squares, 0, RANKS))
    for index in range(count):
        hints[index] = captures(state, tables, moves[index])
    return count


@kernel
def _attacks(terrain: Terrain, state: State, beyond: int, moves: Moves, board: Area) -> int:
    side, foe = state.to_move, ATTACKERS + DEFENDERS - state.to_move
    ours, theirs = men_of(state, side, board), men_of(state, foe, board)
    king, empty = only(state.king, board), board & ~(ours | theirs)
    victims = theirs & ~king
    if beyond >= ONLY_RECAPTURES:
        victims &= beside(only(state.taken_squares[0] if state.taken else NOWHERE, board))
    strikes = across(victims, anvils_against(terrain, foe, ours, empty))
    strikes &= reach_of(terrain, side, ours, empty)
    targets = strikes
    if side == DEFENDERS and beyond <= LAST_KING_THREAT:
        free = area_in(terrain.passable, HIS_MAJESTY, empty)
        lookouts = slides(load_within(terrain.exits, 0, empty), free)
        targets |= lookouts & reach_of(terrain, HIS_MAJESTY, king, empty)

    count, rows = 0, flags(targets != 0)
    while rows:
        row, rows = lowest(rows), rows & rows - 1
        places = targets[row]
        while places:
            place, places = lowest(places), places & places - 1
            start, square = count, square_on(RANK, row, place)
            for index in range(start, slides_to(state, terrain.tables, side, square, moves, start)):
                # Past the horizon, one way to make each capture is enough.
                is_needed = beyond == WITHIN_HORIZON or count == start
                is_capture = strikes[row] >> place & 1
                moves[count] = moves[index]
                count += (is_capture and is_needed) or moves[index] == move_of(state.king, square)
    return count
