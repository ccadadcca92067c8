from typing import Annotated

from annotated_types import Interval

from moyo import implements
from moyo.games.go import Attack, Board, Safety
from moyo_helpers.go.territory.pressure import survey


@implements(Attack, default=True, warm_up=True)
def pressure(
    board: Board, safety: Safety | None, *, targets: Annotated[int, Interval(ge=0, le=20)] = 3
) -> Attack:
    """Tries the points near the largest weak groups, to see what each does to their room."""
    return survey(board, safety, targets) if safety else Attack(())
