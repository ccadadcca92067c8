"""A new module type that advises. Try: moyo play --size 9 --plugin examples/ataris.py"""

from typing import ClassVar

from moyo import RatedMove, Reason, implements, module_type
from moyo.games.go import Board, Chains


@module_type(450)
class Ataris:
    """The moves that capture a chain at once."""

    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {"captures": "takes {stones} off the board"}


@implements(Ataris)
def last_liberty(board: Board, chains: Chains, *, points_per_stone: float = 2.0) -> Ataris:
    """Fill the last liberty of each enemy chain."""
    advice = []
    for colour, stones, liberties in chains:
        if colour != board.to_move and len(liberties) == 1 and board.is_playable(liberties[0]):
            reason = Reason("captures", stones)
            advice.append(RatedMove(liberties[0], points_per_stone * len(stones), 0.5, (reason,)))
    return Ataris(tuple(advice))
