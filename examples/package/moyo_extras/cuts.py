"""A new advising type, which the search hears as soon as the package is installed."""

from typing import ClassVar

from moyo import RatedMove, Reason, implements, module_type, opponent
from moyo.games.go import EMPTY, Board, Chains


@module_type(650, game="go")
class Cuts:
    """The points that would come between two of the opponent's chains."""

    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {"separates": "comes between {stones} and the stone at {point}"}


@implements(Cuts)
def shared_liberty(board: Board, chains: Chains, *, worth: float = 2.0) -> Cuts:
    """Take the only liberty that two chains share, unless that is self-atari."""
    theirs = [chain for chain in chains if chain.colour == opponent(board.to_move)]
    advice = []
    for index, one in enumerate(theirs):
        for other in theirs[:index]:
            shared = set(one.liberties) & set(other.liberties)
            if len(shared) == 1 and board.is_playable(point := shared.pop()):
                after = board.play(point)
                if after[point] != EMPTY and len(after.liberties(point)) > 1:
                    reason = Reason("separates", one.stones, point=other.anchor)
                    advice.append(RatedMove(point, worth, 0.3, (reason,)))
    return Cuts(tuple(advice))
