from moyo import Position, implements
from moyo.games.grid import Board


@implements(Board)
def starter(position: Position) -> Board:
    """Make each step again, from the first position."""
    *_, board = position.history()
    assert isinstance(board, Board)
    for step in position.steps():
        board = board.after(step)
    return board
