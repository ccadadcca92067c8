from moyo import RatedMove, Reason, implements
from moyo.games.othello import BLACK, WHITE, Board, Mobility, squares_of
from moyo.games.othello.bitboards import neighbours


@implements(Mobility)
def starter(board: Board) -> Mobility:
    """Prefer the moves that leave the opponent few replies."""
    moves, frontier, replies = {}, {}, {}
    for side in (BLACK, WHITE):
        moves[side] = squares_of(board.moves(side))
        frontier[side] = squares_of(board.discs(side) & neighbours(board.empty))
    for move in moves[board.to_move]:
        after = board.play(move)
        replies[move] = len(squares_of(after.moves(after.to_move)))
    advice = [
        RatedMove(move, 5.0 - count, 0.3, (Reason("squeezes", amount=count),))
        for move, count in replies.items()
        if 2 <= count < 5
    ]
    return Mobility(moves, frontier, replies, tuple(advice))
