import numpy as np

from moyo import implements
from moyo.games.go import BLACK, WHITE, Board, Influence
from moyo.games.go.points import POINTS


@implements(Influence)
def starter(board: Board, *, share: float = 0.25) -> Influence:
    """Each stone has a share in the points next to it."""
    claims = np.zeros((3, POINTS), np.float32)
    for stone, colour in board.pieces().items():
        claims[colour, board.neighbours(stone)] += share
    return Influence(claims[BLACK], claims[WHITE])
