from moyo import Position, implements
from moyo.games.othello import OTHELLO, Board, Opening, parse_square
from moyo.games.othello.names import opening_name

LINES = ("f5 d6 c3 d3 c4 f4", "f5 f6 e6 f4 e3 c5")


@implements(Opening)
def starter(board: Board) -> Opening:
    """Follow a few lines for as long as the game does."""
    for line in LINES:
        known: Position = OTHELLO.start(board.setup)
        for move in map(parse_square, line.split()):
            if known == board:
                return Opening(opening_name(board), choice=move)
            known = known.play(move)
    return Opening(opening_name(board))
