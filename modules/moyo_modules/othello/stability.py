from moyo import RatedMove, Reason, implements
from moyo.games.othello import BLACK, WHITE, Board, Stability, squares_of
from moyo.games.othello.bitboards import CORNERS, stable
from moyo.games.othello.types.stability import CONFIDENCE, CORNER


@implements(Stability, warm_up=True)
def anchored(board: Board) -> Stability:
    """Grow stable discs from the corners and from full lines, and advise taking a corner."""
    black, white = stable(board.black, board.white), stable(board.white, board.black)
    corners = squares_of(board.moves(board.to_move) & CORNERS)
    advice = tuple(RatedMove(move, CORNER, CONFIDENCE, (Reason("corner"),)) for move in corners)
    return Stability({BLACK: squares_of(black), WHITE: squares_of(white)}, advice)
