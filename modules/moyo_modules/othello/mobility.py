from moyo import RatedMove, Reason, implements
from moyo.games.othello import BLACK, WHITE, Board, Mobility, squares_of
from moyo.games.othello.bitboards import frontier
from moyo.games.othello.types.mobility import CONFIDENCE, DISCS_PER_MOVE


@implements(Mobility, warm_up=True)
def counting(board: Board) -> Mobility:
    """Count the replies to each move, and advise those that leave the fewest."""
    moves = {side: squares_of(board.moves(side)) for side in (BLACK, WHITE)}
    outer = frontier(board.black, board.white), frontier(board.white, board.black)
    later = {move: board.play(move) for move in moves[board.to_move]}
    replies = {move: len(squares_of(after.moves(after.to_move))) for move, after in later.items()}
    fewest, usual = min(replies.values(), default=0), sum(replies.values()) / max(len(replies), 1)
    why = (Reason("fewest", amount=fewest),)
    advice = tuple(
        RatedMove(move, DISCS_PER_MOVE * (usual - fewest), CONFIDENCE, why)
        for move, count in replies.items()
        if 0 < count == fewest < usual
    )
    return Mobility(
        moves, {BLACK: squares_of(outer[0]), WHITE: squares_of(outer[1])}, replies, advice
    )
