"""The evaluator that needs no network, and the playouts behind it."""

from moyo import implements
from moyo.games.go import Evaluator, Leaves
from moyo_helpers.go.playouts.helper import Playouts
from moyo_helpers.go.shape.helper import Patterns


@implements(Playouts, default=True)
def local(patterns: Patterns) -> Playouts:
    """Playouts that answer ataris and nakade, and play 3x3 shapes as professionals do."""
    from moyo_helpers.go.playouts.evaluation import Evaluation

    return Playouts(Evaluation(patterns.keenness))


@implements(Evaluator.evaluate, name="playouts", warm_up=True)
def play_out(leaves: Leaves, playouts: Playouts, patterns: Patterns) -> None:
    """One playout from each position, and a policy learned from professionals."""
    patterns.fill_policies(leaves)
    playouts.evaluate(leaves)
