from moyo import Position, implements
from moyo.games.grid import Board


@implements(Board, warm_up=True)
def rules(position: Position) -> Board:
    """The position itself."""
    assert isinstance(position, Board)
    return position
