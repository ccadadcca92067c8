"""Why a move is illegal, in a player's words. The kernels have already found that it is."""

from typing import TYPE_CHECKING

from moyo.games.base import Edit
from moyo.games.tafl.notation import KIND_NAMES, move_name, square_name
from moyo.games.tafl.squares import (
    ATTACKERS,
    ATTACKERS_FORTRESS,
    COLUMN,
    CORNER,
    DEFENDERS,
    DEFENDERS_FORTRESS,
    EMPTY,
    KIND,
    OPEN,
    SIDE,
    STRIDE,
    THRONE,
    ends_of,
)

if TYPE_CHECKING:
    from moyo.games.tafl.board import Board

_SIDES: dict[int, str] = {ATTACKERS: "attacker", DEFENDERS: "defender"}
_ZONES = {
    CORNER: "the corner",
    THRONE: "the throne",
    ATTACKERS_FORTRESS: "the attackers' fortress",
    DEFENDERS_FORTRESS: "the defenders' fortress",
}


def objection(board: "Board", side: int, move: int) -> str:
    start, end = ends_of(move)
    if start not in board or end not in board:
        return f"the move is off the {board.size}x{board.size} board"
    reason = _wrong_piece(board, side, start)
    if not reason and board.berserker and board.after(Edit(())).is_playable(move):  # a fresh turn
        reason = "a berserk turn goes on only with another capture, or the king's escape"
    return f"{move_name(move)}: {reason or _wrong_way(board, start, end)}"


def _wrong_piece(board: "Board", side: int, start: int) -> str:
    if board.berserker and (start != board.berserker or side != board.to_move):
        return f"{_called(board, board.berserker)} has captured, and must move again"
    if side != board.to_move:
        return f"it is the {_SIDES[board.to_move]}s' turn"
    if board[start] == EMPTY:
        return f"there is no piece on {square_name(start)}"
    if board[start] & SIDE != side:
        return f"it is the {_SIDES[side]}s' turn, and {_called(board, start)} is not theirs"
    return ""


def _wrong_way(board: "Board", start: int, end: int) -> str:
    step = STRIDE if start & COLUMN == end & COLUMN else 1
    if start == end or (step == 1 and start // STRIDE != end // STRIDE):
        return "a piece moves along its rank or file to another square"
    if board[end] != EMPTY:
        return f"{square_name(end)} is occupied"
    step = step if end > start else -step
    piece, rules, mover = board[start], board.rules, _called(board, start)
    for square in range(start + step, end + step, step):
        if board[square] != EMPTY:
            return f"{_called(board, square)} is in the way"
        if (number := rules.zone_of(square)) == OPEN:
            continue
        zone, where = rules.zones[number], f"{_ZONES[number]} at {square_name(square)}"
        if piece not in (zone.may_stop if square == end else zone.may_pass):
            return f"{mover} may not {'stop on' if square == end else 'pass over'} {where}"
        if piece not in zone.may_enter and rules.zone_of(start) != number:
            return f"{mover} may not enter {where} from outside"
    speed = rules.speed_of(piece)
    return f"{mover} moves {speed} {'square' if speed == 1 else 'squares'} at most"


def _called(board: "Board", square: int) -> str:
    piece = board[square]
    return f"the {KIND_NAMES.get(piece & KIND) or _SIDES[piece & SIDE]} on {square_name(square)}"
