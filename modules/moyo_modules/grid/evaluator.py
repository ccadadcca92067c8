from moyo import implements, kernel
from moyo.games.grid import Cells, Evaluation, Evaluator, evaluation_of


@kernel(inline=True)
def _level(cells: Cells, side: int) -> float:
    return 0.0


@implements(Evaluator.evaluation, warm_up=True)
def blind() -> Evaluation:
    """Every position is even, so the search sees only wins and losses."""
    return evaluation_of(_level)
