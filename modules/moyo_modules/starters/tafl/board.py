from moyo import Position, implements
from moyo.games.tafl import TAFL, Board


@implements(Board)
def starter(position: Position) -> Board:
    """Replay the game from the start."""
    board = TAFL.replay(position.setup, position.steps())
    assert isinstance(board, Board)
    return board
