"""Where the pieces can go."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl.captures import captures
from moyo.games.tafl.rules import Berserk, Jump
from moyo.games.tafl.squares import (
    ATTACKERS_FORTRESS,
    COMMANDER,
    CORNER,
    EMPTY,
    FILE,
    KIND,
    KING,
    RANK,
    SIDE,
    THRONE,
    destination,
    line_and_place,
    move_of,
    origin,
    square_on,
)
from moyo.games.tafl.state import BOTH, State, occupied_in
from moyo.games.tafl.tables import GOAL, Tables
from moyo.kernels import kernel
from moyo.kernels.bits import highest, lowest

_RESTRICTED, _ANY_MOVE = int(Jump.RESTRICTED), int(Berserk.MOVES)


@kernel(inline=True)
def reach(state: State, tables: Tables, square: int, axis: int) -> int:
    """The places along its rank or file that the piece on this square can go to, as a mask."""
    piece, home = state.board[square], tables.zone[square]
    line, place = line_and_place(square, axis)
    occupied = occupied_in(state, BOTH, axis, line)
    # A slide ends at the first obstacle, or on it if it is a square to stop on but not to pass.
    obstacles = occupied | tables.walls[piece, home, axis, line]
    above, below = obstacles & -2 << place, obstacles & (1 << place) - 1
    span = (above ^ (above - 1)) & -1 << highest(below)
    speed = np.int64(tables.speed[piece])
    span &= ((2 << 2 * speed) - 1) << place >> speed
    if tables.jump[piece]:
        span |= _jumps(state, tables, square, axis)
    return span & ~occupied & tables.stops[piece, home, axis, line]  # type: ignore[no-any-return]


@kernel
def _jumps(state: State, tables: Tables, square: int, axis: int) -> int:
    piece, landings = state.board[square], 0
    line, place = line_and_place(square, axis)
    for direction in (-1, 1):
        hurdle = state.board[square_on(axis, line, place + direction)]
        if hurdle & SIDE != (piece & SIDE) ^ SIDE or COMMANDER <= hurdle & KIND <= KING:
            continue
        landing = square_on(axis, line, place + 2 * direction)
        if (
            tables.jump[piece] != _RESTRICTED
            or _is_springboard(tables.zone[square], piece & SIDE)
            or _is_springboard(tables.zone[landing], piece & SIDE)
        ):
            landings |= 1 << place + 2 * direction
    return landings


@kernel(inline=True)
def _is_springboard(zone: int, side: int) -> bool:
    return (zone == CORNER) | (zone == THRONE) | (zone == ATTACKERS_FORTRESS + side - 1)


@kernel
def generate(state: State, tables: Tables, moves: NDArray[np.int32], start: int) -> int:
    """Write the legal moves of an unfinished game from `moves[start]` on. Returns their end."""
    end = start
    for row in range(1, tables.size + 1):
        men = occupied_in(state, state.to_move, RANK, row)
        while men:
            square = square_on(RANK, row, lowest(men))
            men &= men - 1
            if not state.berserker or square == state.berserker:
                end = moves_of(state, tables, square, moves, end)
    if not state.berserker:
        return end
    kept = start
    for index in range(start, end):
        moves[kept] = moves[index]
        kept += _continues(state, tables, moves[index])
    return kept


@kernel(inline=True)
def moves_of(state: State, tables: Tables, square: int, moves: NDArray[np.int32], end: int) -> int:
    """Add the moves of one piece at `moves[end]`, and return the new end."""
    for axis in range(2):
        line, places = line_and_place(square, axis)[0], reach(state, tables, square, axis)
        while places:
            moves[end] = move_of(square, square_on(axis, line, lowest(places)))
            places &= places - 1
            end += 1
    return end


@kernel
def is_legal(state: State, tables: Tables, move: int) -> bool:
    """For any two squares of the board, in an unfinished game."""
    start, end = origin(move), destination(move)
    if state.board[start] & SIDE != state.to_move or state.board[end] != EMPTY:
        return False
    axis = RANK if line_and_place(start, RANK)[0] == line_and_place(end, RANK)[0] else FILE
    line, place = line_and_place(end, axis)
    if line != line_and_place(start, axis)[0] or not reach(state, tables, start, axis) >> place & 1:
        return False
    return not state.berserker or (start == state.berserker and _continues(state, tables, move))


@kernel
def can_move(state: State, tables: Tables, side: int) -> bool:
    for row in range(1, tables.size + 1):
        men = occupied_in(state, side, RANK, row)
        while men:
            if is_mobile(state, tables, square_on(RANK, row, lowest(men))):
                return True
            men &= men - 1
    return False


@kernel
def is_mobile(state: State, tables: Tables, square: int) -> bool:
    return reach(state, tables, square, RANK) != 0 or reach(state, tables, square, FILE) != 0


@kernel
def goes_berserk(state: State, tables: Tables, square: int) -> bool:
    """Whether the piece that has just captured from this square moves again."""
    for axis in range(2):
        line, places = line_and_place(square, axis)[0], reach(state, tables, square, axis)
        while places:
            move = move_of(square, square_on(axis, line, lowest(places)))
            if tables.berserk == _ANY_MOVE or captures(state, tables, move):
                return True
            places &= places - 1
    return False


@kernel
def _continues(state: State, tables: Tables, move: int) -> bool:
    """Whether a piece that must move again may do so with this move."""
    escapes = origin(move) == state.king and tables.marks[destination(move)] & GOAL != 0
    return tables.berserk == _ANY_MOVE or escapes or captures(state, tables, move) > 0
