"""The value of boundary plays."""

from typing import Annotated

from annotated_types import Interval

from moyo import InChecks, Memo, implements
from moyo.games.go import Board, Endgame, Territory
from moyo_helpers.go.endgame.whole import count_boundaries

Nodes = Annotated[int, Interval(ge=1, le=200_000), InChecks(2000)]


@implements(Endgame, default=True, warm_up=True)
def search(
    board: Board, territory: Territory | None, memo: Memo, *, nodes: Nodes = 8000
) -> Endgame:
    """Plays each boundary out, with Black first and with White first."""
    if territory is None:  # nothing says which stones live
        return Endgame.of((), (), board)
    return count_boundaries(board, territory.ownership, memo, nodes)
