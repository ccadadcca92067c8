from moyo import Position, implements
from moyo.games.tafl import Board


@implements(Board, warm_up=True)
def rules(position: Position) -> Board:
    """The pieces as the rules have moved and captured them."""
    assert isinstance(position, Board)
    return position
