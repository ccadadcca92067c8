"""A position as kernels see it. A search copies the struct and plays on the copy."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl.squares import (
    ATTACKERS,
    BORDER,
    COLUMN,
    DEFENDERS,
    EMPTY,
    FILE,
    LINES,
    MAX_SIZE,
    NOWHERE,
    PLAYING,
    RANK,
    ROW_SHIFT,
    SIDE,
    SQUARES,
    THE_KING,
)
from moyo.games.tafl.tables import Tables
from moyo.kernels import kernel

BOTH = 0  # in place of a side
MAX_TAKEN = 2 * MAX_SIZE + 2  # two shieldwalls that meet at a corner, and the mover's neighbours


class State:
    hash: int  # of the pieces, the side to move and the berserker
    to_move: int
    king: int  # NOWHERE once he is taken
    berserker: int  # the square of the piece that must move again, or NOWHERE
    winner: int
    ending: int  # PLAYING until the game ends
    quiet: int  # plies since a piece left the board: no earlier position can recur
    taken: int  # how many pieces the last ply took
    count: Annotated[NDArray[np.int16], 3]  # by side
    taken_squares: Annotated[NDArray[np.int16], MAX_TAKEN]
    taken_pieces: Annotated[NDArray[np.uint8], MAX_TAKEN]
    board: Annotated[NDArray[np.uint8], SQUARES]
    # By side or BOTH, axis and line: a bit for each occupied place.
    lines: Annotated[NDArray[np.uint32], 3, 2, LINES]
    flood: Annotated[NDArray[np.uint32], 2, LINES]  # room for the fills in `endings`, by row


@kernel
def set_up(
    state: State, tables: Tables, squares: NDArray[np.uint8], to_move: int, berserker: int
) -> None:
    """The pieces and the turn. `play.judge` then says whether the game is over."""
    state.hash = state.quiet = state.taken = state.winner = 0
    state.king = state.berserker = NOWHERE
    state.to_move, state.ending = ATTACKERS, PLAYING
    for side in range(3):
        state.count[side] = 0
        for line in range(LINES):
            state.lines[side, RANK, line] = state.lines[side, FILE, line] = 0
    for square in range(SQUARES):
        piece = state.board[square] = squares[square]
        if piece != EMPTY and piece != BORDER:
            toggle(state, tables, square, piece)
            state.count[piece & SIDE] += 1
        if piece == THE_KING:
            state.king = square
    if to_move == DEFENDERS:
        pass_turn(state, tables)
    set_berserker(state, tables, berserker)


@kernel(inline=True)
def occupied_in(state: State, side: int, axis: int, line: int) -> int:
    """One of `state.lines`, signed: numba makes a float of unsigned mixed with signed."""
    return np.int64(state.lines[side, axis, line])  # type: ignore[return-value]


@kernel(inline=True)
def toggle(state: State, tables: Tables, square: int, piece: int) -> None:
    """Enter a piece in the masks and the hash, or strike it out of them."""
    row, column, side = square >> ROW_SHIFT, square & COLUMN, piece & SIDE
    state.lines[side, RANK, row] ^= 1 << column
    state.lines[BOTH, RANK, row] ^= 1 << column
    state.lines[side, FILE, column] ^= 1 << row
    state.lines[BOTH, FILE, column] ^= 1 << row
    state.hash ^= tables.keys[piece, square]


@kernel(inline=True)
def pass_turn(state: State, tables: Tables) -> None:
    state.to_move = ATTACKERS + DEFENDERS - state.to_move
    state.hash ^= tables.keys[BORDER, NOWHERE]


@kernel(inline=True)
def set_berserker(state: State, tables: Tables, square: int) -> None:
    state.hash ^= tables.keys[EMPTY, state.berserker] ^ tables.keys[EMPTY, square]
    state.berserker = square
