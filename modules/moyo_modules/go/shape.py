"""Shape from patterns, and the helper that holds them."""

from pathlib import Path

from moyo import implements
from moyo.games.go import Board, Shape
from moyo.games.go.leaf import leaves_of
from moyo_helpers.go.shape.helper import Patterns


@implements(Patterns, default=True)
def diamonds(file: Path | None = None) -> Patterns:
    """Patterns of many sizes, with liberties and distances, learned from professional games."""
    from moyo_helpers.go.shape.prior import BUNDLED, Model, Prior

    model = Model.load(file or BUNDLED)
    return Patterns(Prior(model), model.keenness)


@implements(Shape, name="patterns", warm_up=True)
def match_patterns(board: Board, patterns: Patterns) -> Shape:
    """The moves that the learned patterns like best."""
    patterns.fill_policies(leaves := leaves_of([board]))
    return Shape.of(leaves.policy[0].copy(), board)
