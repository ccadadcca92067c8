from moyo import implements
from moyo.games.othello import Board, Endgame, Ending
from moyo.games.othello.bitboards import final_score


@implements(Endgame)
def starter(board: Board, *, empties: int = 6) -> Endgame:
    """Try every line to the end of the game."""
    if board.empties > empties:
        return Endgame()
    return Endgame.of(play_out(board, move) for move in board.legal_moves())


def play_out(board: Board, move: int) -> Ending:
    after = board.play(move)
    if after.over:
        return Ending.exact([move], -final_score(after.mover, after.other))
    reply = max((play_out(after, each) for each in after.legal_moves()), key=lambda e: e.worth)
    return Ending.exact([move, *reply.line], -reply.worth)
