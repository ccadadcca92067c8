from moyo import Position, implements
from moyo.games.othello import OTHELLO, Board


@implements(Board)
def starter(position: Position) -> Board:
    """Replay the game from the start."""
    board = OTHELLO.start(position.setup)
    for step in position.steps():
        board = board.after(step)
    return board
