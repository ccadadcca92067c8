from moyo import Move, Side, implements
from moyo.games.tafl import Board, King, Proof


@implements(King)
def starter(board: Board) -> King:
    """See a win only when it is one move away."""
    return King(board.king, win=forced_win(Side(board.to_move), board)).advising()


@starter.answers(King.forced_win)
def forced_win(side: Side, board: Board) -> Proof:
    for move in board.legal_moves() if side == board.to_move else ():
        after = board.play(move)
        if after.over and after.result().winner == side:
            return Proof(True, 1, (Move(move),), after.ending)
    return Proof(False)
