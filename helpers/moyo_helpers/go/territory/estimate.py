"""Territory during the game, which is quick enough to find at every move."""

import numpy as np

from moyo.games.go import BLACK, WHITE, Board, Influence, Point, Safety, Territory
from moyo.games.go.types.safety import LOST, Status
from moyo.games.go.types.territory import SIGN, Ownership
from moyo_helpers.go.territory.influence import field_around, ownership_of
from moyo_helpers.go.territory.unconditional import sure_points


def by_influence(board: Board, safety: Safety | None, influence: Influence | None) -> Territory:
    if influence:
        lead = influence.black - influence.white
    else:
        reach = field_around(board, safety).reach
        lead = reach[BLACK] - reach[WHITE]
    dead = (s for group in safety or () if group.status == Status.DEAD for s in group.stones)
    return Territory.estimated(board, dead, ownership_of(board, lead), sure_points(board))


def by_ownership(board: Board, ownership: Ownership) -> Territory:
    strength = (1 + SIGN[np.frombuffer(board.stones, np.uint8)] * ownership) / 2
    chains = {board.chain(stone) for stone in np.flatnonzero(strength < LOST).tolist()}
    dead: list[Point] = [s for c in chains if strength[sorted(c)].mean() < LOST for s in c]
    return Territory.estimated(board, dead, ownership, sure_points(board))
