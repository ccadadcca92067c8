from moyo import implements
from moyo.games.othello import BLACK, WHITE, Board, Stability, squares_of
from moyo.games.othello.bitboards import CORNERS


@implements(Stability)
def starter(board: Board) -> Stability:
    """A disc in a corner never flips."""
    return Stability({side: squares_of(board.discs(side) & CORNERS) for side in (BLACK, WHITE)})
