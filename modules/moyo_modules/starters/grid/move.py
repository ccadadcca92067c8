from moyo import RESIGN, Choice, implements
from moyo.games.grid import Evaluator


@implements(Choice)
def starter(evaluator: Evaluator) -> Choice:
    """Look one move ahead."""
    scores = evaluator.score_after
    return Choice(max(scores, key=scores.__getitem__, default=RESIGN))
