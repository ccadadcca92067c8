"""The evaluator that needs no network, and the playouts behind it."""

from pathlib import Path

from moyo import implements
from moyo.games.go import Evaluator, Leaves
from moyo_helpers.go.playouts.helper import Playouts


@implements(Playouts, default=True)
def patterns(weights: Path | None = None) -> Playouts:
    """Playouts that answer ataris, nakade and 3x3 shapes, with a learned prior."""
    from moyo_helpers.go.playouts.evaluation import Evaluation
    from moyo_helpers.go.playouts.prior import BUNDLED, load_weights

    return Playouts(Evaluation(load_weights(weights or BUNDLED)))


@implements(Evaluator.evaluate, name="playouts", warm_up=True)
def play_out(leaves: Leaves, playouts: Playouts) -> None:
    """One pattern-guided playout from each position, and a prior learned from professionals."""
    playouts.evaluate(leaves)
