"""Making a move, and seeing whether it ends the game. Repetition is left to who has the history."""

from moyo.games.tafl.captures import strike
from moyo.games.tafl.enclosures import has_fort, is_encircled
from moyo.games.tafl.moves import can_move, goes_berserk
from moyo.games.tafl.squares import (
    ATTACKERS,
    CAPTURE,
    DEFENDERS,
    EMPTY,
    ENCIRCLEMENT,
    ESCAPE,
    FORT,
    KIND,
    MERCENARY,
    NO_MOVES,
    NOWHERE,
    RANK,
    SIDE,
    THE_KING,
    destination,
    line_and_place,
    origin,
)
from moyo.games.tafl.state import State, pass_turn, set_berserker, toggle
from moyo.games.tafl.tables import GOAL, RIM, Tables
from moyo.kernels import kernel
from moyo.kernels.bits import count


@kernel
def play(state: State, tables: Tables, move: int) -> None:
    """Make a legal move in an unfinished game."""
    advance(state, tables, move)
    _judge_mobility(state, tables)


@kernel
def advance(state: State, tables: Tables, move: int) -> None:
    """As `play`, for a search that finds out for itself when a side has no move."""
    start, end = origin(move), destination(move)
    piece = state.board[start]
    state.board[start], state.board[end] = EMPTY, piece
    toggle(state, tables, start, piece)
    toggle(state, tables, end, piece)
    if piece == THE_KING:
        state.king = end
    state.taken = 0
    state.quiet += 1
    if strike(state, tables, start, end, True):
        _remove_taken(state, tables)
    may_close_ring = piece & SIDE == ATTACKERS and _may_close_ring(state, tables, end)
    _judge_board(state, tables, may_close_ring or state.taken > 0 or tables.jump[piece] != 0)
    if tables.berserk:
        goes_on = state.taken and not state.ending and goes_berserk(state, tables, end)
        set_berserker(state, tables, end if goes_on else NOWHERE)
    if not state.berserker:
        pass_turn(state, tables)


@kernel
def judge(state: State, tables: Tables) -> None:
    """Find whether a position that has been set up is over."""
    _judge_board(state, tables, True)
    _judge_mobility(state, tables)


@kernel
def _remove_taken(state: State, tables: Tables) -> None:
    for index in range(state.taken):
        square, victim = state.taken_squares[index], state.taken_pieces[index]
        toggle(state, tables, square, victim)
        state.count[victim & SIDE] -= 1
        if victim & KIND == MERCENARY:
            turncoat = state.board[square] = victim ^ SIDE
            toggle(state, tables, square, turncoat)
            state.count[turncoat & SIDE] += 1
        else:
            state.board[square], state.quiet = EMPTY, 0
        if victim == THE_KING:
            state.king = NOWHERE


@kernel(inline=True)
def _may_close_ring(state: State, tables: Tables, square: int) -> bool:
    """A link in a ring touches two others, or one and the edge."""
    row, column = line_and_place(square, RANK)
    block = 0
    for near in range(row - 1, row + 2):
        block = block << 3 | state.lines[ATTACKERS, RANK, near] >> column - 1 & 0b111
    return bool(count(block) - 1 + (tables.marks[square] & RIM) >= 2)


@kernel(inline=True)
def _judge_board(state: State, tables: Tables, may_be_encircled: bool) -> None:
    if state.king == NOWHERE:
        state.winner, state.ending = ATTACKERS, CAPTURE
    elif tables.marks[state.king] & GOAL:
        state.winner, state.ending = DEFENDERS, ESCAPE
    elif tables.marks[state.king] & RIM:
        if tables.forts and has_fort(state, tables):
            state.winner, state.ending = DEFENDERS, FORT
    elif tables.encirclement and may_be_encircled and is_encircled(state, tables):
        state.winner, state.ending = ATTACKERS, ENCIRCLEMENT


@kernel(inline=True)
def _judge_mobility(state: State, tables: Tables) -> None:
    # Defenders who are encircled and cannot stir lose for the plainer reason.
    is_shut_in = state.ending == ENCIRCLEMENT and state.to_move == DEFENDERS
    if (is_shut_in or not state.ending) and not can_move(state, tables, state.to_move):
        state.winner, state.ending = ATTACKERS + DEFENDERS - state.to_move, NO_MOVES
