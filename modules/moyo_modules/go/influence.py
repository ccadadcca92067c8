from moyo import implements
from moyo.games.go import BLACK, WHITE, Board, Influence, Safety
from moyo_helpers.go.judgement.influence import field_around


@implements(Influence, default=True, warm_up=True)
def diffusion(board: Board, safety: Safety | None) -> Influence:
    """Influence spreads from each group, as far as the group is strong."""
    field = field_around(board, safety)
    return Influence(field.reach[BLACK].copy(), field.reach[WHITE].copy())
