from moyo import implements
from moyo.games.go import Board, Influence, Safety
from moyo_helpers.go.territory.frameworks import survey


@implements(Influence, default=True, warm_up=True)
def diffusion(board: Board, safety: Safety | None) -> Influence:
    """Influence spreads from each group, as far as the group is strong."""
    return survey(board, safety)
