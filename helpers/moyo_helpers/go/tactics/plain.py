"""Capture and escape in plain Python. The view notes what is read, which makes reuse exact."""

from moyo.errors import IllegalMove
from moyo.games.base import Move, opponent
from moyo.games.go import EMPTY, Board, Certainty, Outcome, Reading

_SAFE_LIBERTIES = 4  # at first; after `_CLOSE_MOVES` only a ladder goes on
_CLOSE_MOVES = 2
_DEEPEST = 120


def read(view: Board, stone: int, first: int, nodes: int) -> Reading:
    """Whether the side that moves first captures, or saves, this stone."""
    defender, spent = view[stone], 0

    def winning_line(board: Board, player: int, depth: int) -> tuple[Move, ...] | None:
        nonlocal spent
        if board[stone] == EMPTY:
            return None
        liberties = sorted(board.liberties(stone))
        safe_at = _SAFE_LIBERTIES if depth < _CLOSE_MOVES else _SAFE_LIBERTIES - 1
        if len(liberties) >= safe_at or spent >= nodes or depth == _DEEPEST:
            return () if player == defender else None
        for move in (counter_captures(board, stone) if player == defender else []) + liberties:
            try:
                after = board.play(move, player)
            except IllegalMove:
                continue
            spent += 1
            if winning_line(after, opponent(player), depth + 1) is None:
                return (Move(move),)
        return None

    line = winning_line(view, first, 0)
    certainty = Certainty.ESTIMATED if spent < nodes else Certainty.UNKNOWN
    if not line:
        return Reading(Outcome.FAILS, None, (), spent, certainty)
    return Reading(Outcome.WORKS, line[0], line, spent, certainty)


def counter_captures(board: Board, stone: int) -> list[int]:
    """The moves that take a neighbouring chain."""
    enemy = opponent(board[stone])
    around = {p for own in board.chain(stone) for p in board.neighbours(own) if board[p] == enemy}
    found: set[int] = set()
    while around:
        point = min(around)
        around -= board.chain(point)
        if len(liberties := board.liberties(point)) == 1:
            found |= liberties
    return sorted(found)
