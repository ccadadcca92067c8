"""A move written in full: its piece, its kind, its captures, and what it means for the king."""

from moyo.games.tafl.board import Board
from moyo.games.tafl.captures import KING_TAKEN, captures
from moyo.games.tafl.notation import placed_name, square_name
from moyo.games.tafl.squares import (
    ATTACKERS,
    CAPTURE,
    DEFENDERS,
    EMPTY,
    ESCAPE,
    STRIDE,
    ends_of,
)
from moyo.games.tafl.tables import GOAL


def move_text(board: Board, move: int) -> str:
    """As in e5-e8, Kh6=e6xe7 and ca7^c7xKc8++."""
    start, end = ends_of(move)
    after = board.play(move)
    is_jump = abs(end - start) in (2, 2 * STRIDE) and board[(start + end) // 2] != EMPTY
    separator = "^" * is_jump + "=" * bool(board.berserker) or "-"
    taken = "/".join(placed_name(piece, square) for square, piece in sorted(after.taken))
    text = placed_name(board[start], start) + separator + square_name(end)
    return text + (taken and f"x{taken}") + _suffix(after)


def _suffix(board: Board) -> str:
    if board.over or board.berserker:
        return {CAPTURE: "++", ESCAPE: "--"}.get(board.ending, "")
    again, tables = board.with_turn(ATTACKERS + DEFENDERS - board.to_move), board.rules.tables
    if again.to_move == ATTACKERS:
        state = again.state()
        return "+" * any(captures(state, tables, m) >= KING_TAKEN for m in again.legal_moves())
    moves, king, marks = map(ends_of, again.legal_moves()), board.king, tables.marks
    return "-" * any(start == king and marks[end] & GOAL for start, end in moves)
