from moyo import Position, implements
from moyo.games.othello import Board


@implements(Board, warm_up=True)
def rules(position: Position) -> Board:
    """The board that the rules keep as the game is played."""
    assert isinstance(position, Board)
    return position
