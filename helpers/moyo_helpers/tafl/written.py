"""The written evaluator: what each measure is worth to the defenders.

The figures are rounded from regressions on self-play at Brandub, Tablut and Copenhagen.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl.rules import Escape, Rules
from moyo.games.tafl.squares import ATTACKERS, DEFENDERS, SIDE
from moyo_helpers.tafl.terms import LEVELS, TERMS, Terms

ARMY = 3600  # the worth of all the attackers together; a defender is worth as much as one of them
DEAREST_PIECE = 450


class Worth(NamedTuple):
    """Of each one counted, up to `most`."""

    attackers_to_move: float
    defenders_to_move: float
    most: int = LEVELS


_IN_PIECES = {
    "attackers": Worth(-1, -1),
    "defenders": Worth(1, 1),
    "attackers_in_danger": Worth(0.35, 0.6, 3),
    "defenders_in_danger": Worth(-0.2, -0.1, 3),
}
_TO_A_CORNER = {
    "attackers_reach": Worth(-2, -2),
    "defenders_reach": Worth(14, 14),
    "king_moves": Worth(3, 3),
    "king_range": Worth(12, 14),
    "exits": Worth(200, 3000, 2),
    "short_routes": Worth(130, 140, 3),
    "long_routes": Worth(10, 15, 4),
    "screened_exits": Worth(120, 120, 2),
    "besiegers": Worth(-30, -25),
    "approaches": Worth(-20, -15),
    "king_in_danger": Worth(-3000, -90),
    "pocket": Worth(10, 10),
    "pocket_edge": Worth(-15, -15),  # an attacker that stays on the edge hems in nothing
    "pocket_exits": Worth(140, 140, 4),
}
_TO_THE_EDGE = _TO_A_CORNER | {
    "king_moves": Worth(20, 20),
    "short_routes": Worth(30, 50, 3),
    "screened_exits": Worth(200, 200, 2),
    "besiegers": Worth(-80, -60),
    "approaches": Worth(-60, -45),
    "pocket": Worth(18, 18),
    "pocket_exits": Worth(40, 40, 8),
}


def worth_under(rules: Rules) -> NDArray[np.int16]:
    """By the side to move, term and count. A usual starting position comes out about even."""
    written = _IN_PIECES | (_TO_THE_EDGE if rules.escape == Escape.EDGE else _TO_A_CORNER)
    sides = [piece & SIDE for piece in rules.start]
    piece = min(ARMY / max(sides.count(ATTACKERS), 1), DEAREST_PIECE)
    even = {
        "attackers": sides.count(ATTACKERS),
        "defenders": sides.count(DEFENDERS),
        "defenders_reach": LEVELS // 8,
        "pocket": LEVELS,
        "pocket_edge": 2 * rules.size,
        "pocket_exits": LEVELS,
    }
    worth = np.zeros((3, TERMS, LEVELS), np.int16)
    for term, name in enumerate(Terms._fields):
        *each, most = written[name]
        counted = np.minimum(np.arange(LEVELS), most) - min(even.get(name, 0), most, LEVELS - 1)
        worth[ATTACKERS:, term] = np.outer(each, counted) * (piece if name in _IN_PIECES else 1)
    return worth
