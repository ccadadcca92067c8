from moyo import implements, kernel
from moyo.games.othello import Evaluation, Evaluator, evaluation_of
from moyo.games.othello.bitboards import CORNERS, moves
from moyo.kernels.bits import count


@kernel  # it works without this line too, but the search is then far slower
def lead(mover: int, other: int, corner: float) -> float:
    """In discs, for the side to move. Each side's discs are a bitboard."""
    more_moves = count(moves(mover, other)) - count(moves(other, mover))
    return more_moves + corner * (count(mover & CORNERS) - count(other & CORNERS))


@implements(Evaluator.evaluation)
def starter(*, corner: float = 8.0) -> Evaluation:
    """Whoever has more moves and more corners is ahead."""
    return evaluation_of(lead, corner)
