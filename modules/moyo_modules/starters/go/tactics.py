from moyo import Memo, Move, Stone, implements
from moyo.games.go import BLACK, PASS, WHITE, Board, Outcome, Reading, Tactics


@implements(Tactics.attack)
def starter(stone: Stone, board: Board, memo: Memo) -> Reading:
    """Capture a chain that is in atari."""
    return memo.read(capture, board, stone)


@starter.answers(Tactics.defend)
def defend(stone: Stone, board: Board, memo: Memo) -> Reading:
    return memo.read(escape, board, stone)


# Readers. The memo sees what they read, and runs them again only when that changes.


def capture(board: Board, stone: Stone) -> Reading:
    attacker = BLACK if board[stone] == WHITE else WHITE
    last, *others = sorted(board.liberties(stone)) or [PASS]
    if not others and last != PASS and board.is_playable(last, attacker):
        return Reading(Outcome.WORKS, Move(last))
    return Reading(Outcome.FAILS)


def escape(board: Board, stone: Stone) -> Reading:
    owner = board[stone]
    for move in (PASS, *sorted(board.liberties(stone))):
        if board.is_playable(move, owner):
            after = board.play(move, owner)
            if after[stone] == owner and not capture(after, stone).outcome:
                return Reading(Outcome.WORKS, Move(move))
    return Reading(Outcome.FAILS)
