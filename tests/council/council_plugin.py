"""A stranger's adviser, of a type that Moyo has never heard of."""

from moyo import RatedMove, implements, module_type
from moyo.games.go import Board, parse_point

FAD = parse_point("B8")


@module_type(4321)
class Fad:
    advice: tuple[RatedMove, ...]


@implements(Fad)
def near_the_corner(board: Board, points: float = 600.0) -> Fad:
    """Always the same poor move."""
    return Fad((RatedMove(FAD, points, 0.5),) if board.is_playable(FAD) else ())
