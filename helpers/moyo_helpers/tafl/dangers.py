"""What the next move could do to the king, or the king with it. These follow the rules exactly."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl.board import Board
from moyo.games.tafl.captures import KING_TAKEN, captures
from moyo.games.tafl.moves import reach
from moyo.games.tafl.squares import (
    ATTACKERS,
    EMPTY,
    SIDE,
    STEPS,
    STRIDE,
    destination,
    line_and_place,
    move_of,
    square_on,
)
from moyo.games.tafl.state import BOTH, State
from moyo.games.tafl.tables import Tables
from moyo.kernels import kernel
from moyo.kernels.bits import highest, lowest

NO_MOVE = 0


def has_leaps(board: Board) -> bool:
    """Whether a jump or a berserk turn might stop an escape, or make one."""
    return bool(board.rules.berserk or board.rules.tables.jump[list(set(board.squares))].any())


@kernel(inline=True)
def escape(state: State, tables: Tables) -> int:
    """A move by which the king would leave, if it were his turn; or NO_MOVE."""
    for axis in range(2):
        line = line_and_place(state.king, axis)[0]
        if not tables.goals[axis, line]:
            continue
        exits = tables.goals[axis, line] & reach(state, tables, state.king, axis)
        if exits:
            return move_of(state.king, square_on(axis, line, lowest(exits)))
    return NO_MOVE


@kernel
def king_capture(state: State, tables: Tables, room: NDArray[np.int32]) -> int:
    """A slide by which the attackers would take the king, if it were their turn; or NO_MOVE."""
    for step in STEPS:
        if state.board[state.king + step] == EMPTY:
            for index in range(slides_to(state, tables, ATTACKERS, state.king + step, room, 0)):
                if captures(state, tables, room[index]) >= KING_TAKEN:
                    return int(room[index])
    return NO_MOVE


@kernel
def blocks(state: State, tables: Tables, way_out: int, moves: NDArray[np.int32]) -> int:
    """List the attackers' slides into the king's way, and return how many there are."""
    count, king, goal = 0, state.king, destination(way_out)
    step = (STRIDE if abs(goal - king) >= STRIDE else 1) * (1 if goal > king else -1)
    for square in range(king + step, goal + step, step):
        count = slides_to(state, tables, ATTACKERS, square, moves, count)
    return count


@kernel
def slides_to(
    state: State, tables: Tables, side: int, square: int, moves: NDArray[np.int32], end: int
) -> int:
    """Add a side's slides to an empty square at `moves[end]`, and return the new end."""
    for axis in range(2):
        line, place = line_and_place(square, axis)
        occupied = state.lines[BOTH, axis, line] | 1 | 2 << tables.size
        for nearest in (lowest(occupied & -1 << place), highest(occupied & ~(-1 << place))):
            start = square_on(axis, line, nearest)
            if state.board[start] & SIDE == side and reach(state, tables, start, axis) >> place & 1:
                moves[end] = move_of(start, square)
                end += 1
    return end
