"""One Othello evaluator, twice: as plain Python, and as a kernel. The same search runs both.

moyo match 'quick=default --use evaluator=compiled' 'slow=default --use evaluator=plain' \
    --plugin examples/othello_evaluator.py --time 0.1
"""

from moyo import implements
from moyo.games.othello import Evaluation, Evaluator, evaluation_of
from moyo.games.othello.bitboards import CORNERS, moves
from moyo.kernels import kernel
from moyo.kernels.bits import count


def lead(mover: int, other: int, corner: float) -> float:
    """Moves to spare, and corners, in discs."""
    spare = count(moves(mover, other)) - count(moves(other, mover))
    return spare + corner * (count(mover & CORNERS) - count(other & CORNERS))


compiled_lead = kernel(lead)


@implements(Evaluator.evaluation, warm_up=True)
def plain(*, corner: float = 8.0) -> Evaluation:
    """The search calls back into Python, where any library will do."""
    return evaluation_of(lead, corner)


@implements(Evaluator.evaluation, warm_up=True)
def compiled(*, corner: float = 8.0) -> Evaluation:
    """It is compiled into the search."""
    return evaluation_of(compiled_lead, corner)
