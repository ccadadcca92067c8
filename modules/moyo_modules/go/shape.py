from moyo import implements
from moyo.games.go import Board, Shape
from moyo.games.go.leaf import leaves_of
from moyo_helpers.go.playouts.helper import Playouts


@implements(Shape, name="patterns", warm_up=True)
def match_patterns(board: Board, playouts: Playouts) -> Shape:
    """Patterns of many sizes, with liberties and distances, learned from professional games."""
    playouts.evaluate(leaves := leaves_of([board]))
    return Shape.of(leaves.policy[0].copy(), board)
