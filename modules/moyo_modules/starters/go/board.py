from moyo import Position, implements
from moyo.games.go import GO, Board


@implements(Board)
def starter(position: Position) -> Board:
    """Replay the game from the start."""
    board = GO.start(position.setup)
    for step in position.steps():
        board = board.after(step)
    return board
