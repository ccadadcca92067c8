"""Three ways to value a position, from the best to the simplest."""

from moyo import implements
from moyo.games.othello import Evaluation, Evaluator, evaluation_of
from moyo_helpers.othello.rules_of_thumb import by_features, by_squares


@implements(Evaluator.evaluation, warm_up=True)
def classic() -> Evaluation:
    """Mobility, frontier, corners, edges, stable discs and parity."""
    return evaluation_of(by_features)


@implements(Evaluator.evaluation, warm_up=True)
def squares() -> Evaluation:
    """A fixed weight for each square."""
    return evaluation_of(by_squares)
