"""An evaluator in numpy, which gets the whole tree search.

Try: moyo play --size 9 --plugin examples/radiance.py --use evaluator=radiance
"""

import numpy as np

from moyo import implements
from moyo.games.go import BLACK, EDGE, PASS, WHITE, Evaluator, Leaves
from moyo.games.go.points import STEPS


@implements(Evaluator.evaluate)
def radiance(leaves: Leaves, *, reach: int = 4) -> None:
    """Stones radiate influence; the best moves are where it is most evenly matched."""
    colour = leaves.grid.colour  # by leaf and point
    sign = np.where(leaves.grid.to_move == BLACK, 1, -1)  # every figure is for the side to move
    stones = sign[:, None] * ((colour == BLACK).astype(np.float32) - (colour == WHITE))
    influence = stones
    for _ in range(reach):
        spread = sum(np.roll(influence, step, axis=1) for step in STEPS) / 2
        influence = np.where(stones != 0, stones, np.tanh(spread)) * (colour != EDGE)
    leaves.ownership[:] = influence
    leaves.score[:] = influence.sum(axis=1) - sign * leaves.komi
    leaves.win_rate[:] = 1 / (1 + np.exp(-leaves.score / 10))
    leaves.policy[:] = leaves.legal * (1.01 - np.abs(influence))
    leaves.policy[:, PASS] = 0.05
