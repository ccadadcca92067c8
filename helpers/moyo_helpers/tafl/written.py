"""The written evaluator: what each measure is worth to the defenders. An attacker is 100."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl.rules import Escape, Rules
from moyo.games.tafl.squares import ATTACKERS, DEFENDERS, SIDE
from moyo_helpers.tafl.terms import LEVELS, TERMS, Terms


class Worth(NamedTuple):
    """Of each one counted, up to `most`."""

    attackers_to_move: int
    defenders_to_move: int
    most: int = LEVELS


_TO_A_CORNER = {
    "attackers": Worth(-100, -100),
    "defenders": Worth(170, 170),
    "attackers_reach": Worth(-2, -2),
    "defenders_reach": Worth(3, 3),
    "attackers_in_danger": Worth(20, 30, 3),
    "defenders_in_danger": Worth(-40, -30, 3),
    "king_moves": Worth(4, 4),
    "king_range": Worth(3, 3),
    "exits": Worth(120, 2000, 2),
    "short_routes": Worth(70, 200, 3),
    "long_routes": Worth(15, 30, 4),
    "screened_exits": Worth(20, 40, 2),
    "besiegers": Worth(-35, -30),
    "approaches": Worth(-10, -5),
    "king_in_danger": Worth(-2000, -60),
    "pocket": Worth(4, 4),
    "pocket_edge": Worth(2, 2),
    "pocket_exits": Worth(25, 25, 4),
}
_TO_THE_EDGE = _TO_A_CORNER | {"short_routes": Worth(50, 120, 4), "pocket_exits": Worth(15, 15, 8)}


def worth_under(rules: Rules) -> NDArray[np.int16]:
    """By the side to move, term and count. The pieces of the starting position are even."""
    written = _TO_THE_EDGE if rules.escape == Escape.EDGE else _TO_A_CORNER
    worth = np.zeros((3, TERMS, LEVELS), np.int16)
    sides = [piece & SIDE for piece in rules.start]
    even = {"attackers": sides.count(ATTACKERS), "defenders": sides.count(DEFENDERS)}
    even["pocket"] = LEVELS
    for term, name in enumerate(Terms._fields):
        *each, most = written[name]
        counted = np.minimum(np.arange(LEVELS), most) - min(even.get(name, 0), LEVELS - 1)
        worth[ATTACKERS:, term] = np.outer(each, counted)
    return worth
