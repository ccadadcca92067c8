"""Three ways to value a position, from the best to the simplest."""

from pathlib import Path

from moyo import implements
from moyo.games.othello import Evaluation, Evaluator, evaluation_of
from moyo_helpers.othello.patterns.files import SHIPPED, evaluation_in
from moyo_helpers.othello.rules_of_thumb import by_features, by_squares


@implements(Evaluator.evaluation, default=True, warm_up=True)
def patterns(*, file: Path | None = None) -> Evaluation:
    """Pattern tables by game phase, fitted by `moyo train patterns`."""
    return evaluation_in(file or SHIPPED)


@implements(Evaluator.evaluation, warm_up=True)
def classic() -> Evaluation:
    """Mobility, frontier, corners, edges, stable discs and parity."""
    return evaluation_of(by_features)


@implements(Evaluator.evaluation, warm_up=True)
def squares() -> Evaluation:
    """A fixed weight for each square."""
    return evaluation_of(by_squares)
