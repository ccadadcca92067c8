from moyo import Memo, Move, Stone, implements
from moyo.games.go import PASS, Board, Connection, Outcome, Reading


@implements(Connection.disconnect)
def starter(stone: Stone, other: Stone, board: Board, memo: Memo) -> Reading:
    """Chains are connected if they share two liberties."""
    shared = memo.read(shared_liberties, board, stone, other)
    if shared is None or len(shared) >= 2:
        return Reading(Outcome.FAILS)
    return Reading(Outcome.WORKS, Move(shared[0] if shared else PASS))


@starter.answers(Connection.connect)
def connect(stone: Stone, other: Stone, board: Board, memo: Memo) -> Reading:
    shared = memo.read(shared_liberties, board, stone, other)
    if shared is None:
        return Reading(Outcome.WORKS, Move(PASS))
    return Reading(Outcome.WORKS, Move(shared[0])) if shared else Reading(Outcome.FAILS)


# A reader. The memo sees what it reads, and runs it again only when that changes.


def shared_liberties(board: Board, stone: Stone, other: Stone) -> tuple[int, ...] | None:
    """None if the stones are in one chain."""
    if board.chain(stone) == board.chain(other):
        return None
    return tuple(sorted(board.liberties(stone) & board.liberties(other)))
