"""Where another program's reading of the rules may part from Moyo's.

Neither its protocol nor its records show OpenTafl's board, so its known departures from the
written rules are foreseen from the game itself.
"""

from itertools import islice

from moyo.games.base import Edit, Turn
from moyo.games.tafl.board import OCCURRENCES, Board
from moyo.games.tafl.notation import move_name
from moyo.games.tafl.rules import Repetition, Strength
from moyo.games.tafl.squares import (
    ATTACKERS,
    BORDER,
    CAPTURE,
    COLUMN,
    COMMANDER,
    CORNER,
    EMPTY,
    NO_MOVES,
    REPETITION,
    SIDE,
    STEPS,
    STRIDE,
    THE_KING,
    THRONE,
    ends_of,
)

_LONGEST_WAIT = 300  # plies, from a missed shieldwall to the next move by one of its pieces


def disputed_by_all(board: Board) -> str | None:
    """If the game has ended by the one rule that no rules string can give to an engine."""
    has_repeated = board.ending == REPETITION and board.rules.defenders_must_vary
    if has_repeated and isinstance(board.step, Turn) and board.step.side == ATTACKERS:
        return (
            "the attackers made a position recur, for which the defenders lose under the "
            "Copenhagen rules, and the attackers under the nearest rules that it could be sent"
        )
    return None


def disputed_by_opentafl(board: Board) -> str | None:
    """If OpenTafl is known to make something else of the move that led here."""
    if not (isinstance(board.step, Turn) and board.previous):
        return None
    move = move_name(board.step.move)
    if _is_missed_capture(board):
        return f"{move} takes the king, which OpenTafl does not allow there"
    if board.ending == NO_MOVES and _misses_no_moves(board):
        return f"{move} leaves the other side no move, which OpenTafl does not count as a win"
    is_ignored = board.rules.repetition == Repetition.IGNORED and not board.over
    if is_ignored and board.hashes().count(board.hash) >= OCCURRENCES:
        return f"{move} makes a position recur, which OpenTafl calls a draw even under tfr:i"
    if not board.over and _misses_wall(board, board.step):
        return f"{move} closes a shieldwall, which OpenTafl misses there"
    return None


def amendment(board: Board, move: int) -> tuple[Edit, str] | None:
    """What makes this board OpenTafl's, if only there is the move legal; and how that differs."""
    start = ends_of(move)[0]
    if start not in board or not isinstance(board.step, Turn):
        return None
    pieces: tuple[tuple[int, int], ...] = ()
    if _is_missed_capture(board):
        pieces = tuple(each for each in board.taken if each[1] == THE_KING)
        difference = "did not take the king with the move before"
    elif board[start] == EMPTY and (pieces := _missed_wall(board, start)):
        difference = "missed the shieldwall that took this piece"
    elif start == board.berserker:
        difference = "lets a berserk turn go on without a capture"
    elif board.berserker and any(_is_missed_capture(board.play(m)) for m in board.legal_moves()):
        difference = "ended the berserk turn, since it does not take the king there"
    else:
        return None
    side = dict(pieces).get(start, board[start]) & SIDE
    edit = Edit(pieces, side if board.rules.berserk and side else board.to_move)
    return (edit, difference) if board.after(edit).is_playable(move) else None


def _is_missed_capture(board: Board) -> bool:
    step = board.step
    return board.ending == CAPTURE and isinstance(step, Turn) and _misses_king(board, step)


def _missed_wall(board: Board, square: int) -> tuple[tuple[int, int], ...]:
    """The pieces of the shieldwall, if one took the last piece that was lost on this square."""
    for earlier in islice(board.history(), _LONGEST_WAIT if board.rules.shieldwall else 0):
        if square in dict(earlier.taken) and isinstance(earlier.step, Turn):
            if not _took_wall(earlier, earlier.step):
                break
            on_edge = (each for each in earlier.taken if _is_on_edge(board, each[0]))
            return tuple(each for each in on_edge if board[each[0]] == EMPTY)
    return ()


def opentafl_may_end(board: Board) -> bool:
    """Whether the last mover has a way to win that OpenTafl is known to see where there is none."""
    if board.to_move == ATTACKERS:
        return board.rules.edge_forts
    return ATTACKERS | COMMANDER in board.rules.start


def is_arguable(board: Board, move: int) -> bool:
    """Whether a move that the rules forbid could be legal to an engine that reads them otherwise.

    That is so if only a special rule forbids it, or if it would fit a board on which the game's
    less plain captures had gone another way.
    """
    start, end = ends_of(move)
    step = STRIDE if start & COLUMN == end & COLUMN else 1
    is_straight = start != end and (step == STRIDE or start // STRIDE == end // STRIDE)
    if not (is_straight and start in board and end in board):
        return False
    step = step if end > start else -step
    in_the_way = [board[square] for square in range(start + step, end + step, step)]
    is_jump = len(in_the_way) == 2 and in_the_way[1] == EMPTY and board[start] & ~SIDE
    is_own = board[start] & SIDE == board.to_move
    return bool(is_own and (is_jump or not any(in_the_way))) or may_differ(board)


def may_differ(board: Board) -> bool:
    """Whether any capture so far was more than a piece between two of its enemies."""
    if board.rules.shieldwall and not board.rules.shieldwall_needs_flank:
        return True  # OpenTafl then removes pieces that their own side has walled in
    return any(map(_took_unusually, board.history()))


def _took_unusually(board: Board) -> bool:
    if not isinstance(board.step, Turn):
        return False
    end = ends_of(board.step.move)[1]
    return any(
        square - end not in STEPS or board[2 * square - end] & SIDE != board.step.side
        for square, _ in board.taken
    )


def _took_wall(board: Board, turn: Turn) -> bool:
    """A wall reaches beyond the square beside the move, if only with a king, who stays."""
    end, king = ends_of(turn.move)[1], board.king if turn.side == ATTACKERS else None
    return bool(board.rules.shieldwall) and any(
        square - end not in STEPS or (2 * square - end == king and _is_on_edge(board, square))
        for square, _ in board.taken
    )


def _misses_wall(board: Board, turn: Turn) -> bool:
    if not _took_wall(board, turn):
        return False
    start = ends_of(turn.move)[0]
    on_edge = [
        s for s, side in board.pieces().items() if side == turn.side and _is_on_edge(board, s)
    ]
    earlier = (each.step for each in board.history() if isinstance(each.step, Turn))
    has_moved = any(ends_of(step.move)[1] == start for step in earlier)
    return len(on_edge) < 2 or (board.rules.shieldwall_needs_flank and not has_moved)


def _is_on_edge(board: Board, square: int) -> bool:
    return any(board[square + step] == BORDER for step in STEPS)


def _misses_king(board: Board, turn: Turn) -> bool:
    king = next(square for square, piece in board.taken if piece == THE_KING)
    around, commander = [king + step for step in STEPS], ATTACKERS | COMMANDER
    rules = board.rules
    if commander in rules.start and rules.king_strength == Strength.STRONG:
        # It then knows only the capture by a pair of commanders.
        end = ends_of(turn.move)[1]
        beyond = 2 * king - end
        has_anvil = board[beyond] == commander or rules.zone_of(beyond) == CORNER
        return rules.zone_of(king) == THRONE or not (board[end] == commander and has_anvil)
    # OpenTafl asks only whether a square is hostile to the ordinary defenders.
    zones = (rules.zone_of(square) for square in around if board[square] == EMPTY)
    hostile = (rules.zones[zone].hostile_to for zone in zones if zone and zone != CORNER)
    return any(THE_KING in pieces and THE_KING & SIDE not in pieces for pieces in hostile)


def _misses_no_moves(board: Board) -> bool:
    stuck = [square for square, side in board.pieces().items() if side == board.to_move]
    has_room = any(board[square + step] == EMPTY for square in stuck for step in STEPS)
    return has_room or (bool(stuck) and board.to_move == ATTACKERS)
