import numpy as np

from moyo import implements
from moyo.games.go import BLACK, PASS, WHITE, Evaluator, Leaves


@implements(Evaluator.evaluate)
def starter(leaves: Leaves, *, points_per_doubling: float = 5.0) -> None:
    """Whoever has more stones on the board is ahead."""
    colour = leaves.grid.colour  # by leaf and point
    sign = np.where(leaves.grid.to_move == BLACK, 1, -1)  # every figure is for the side to move
    for_black = (colour == BLACK).astype(np.float32) - (colour == WHITE)
    leaves.ownership[:] = sign[:, None] * for_black
    leaves.score[:] = sign * (for_black.sum(axis=1) - leaves.komi)
    leaves.win_rate[:] = 1 / (1 + 2 ** (-leaves.score / points_per_doubling))
    leaves.policy[:] = leaves.legal
    leaves.policy[:, PASS] = 0.01
