"""Weaker opponents. They look less far ahead, and choose among the moves ever more carelessly."""

import random
from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from moyo_helpers.alpha_beta.game import WIN, Style
from moyo_helpers.alpha_beta.searcher import Line

FULL_STRENGTH = 10
DECISIVE = 6  # times a style's `even_odds`: no greater lead looks any better


class Level(NamedTuple):
    depth: int
    carelessness: float  # a move this much worse, in `even_odds`, is e times less likely


LEVELS = {
    1: Level(1, 3.5),
    2: Level(1, 1.5),
    3: Level(1, 0.8),
    4: Level(1, 0.45),
    5: Level(2, 0.3),
    6: Level(2, 0.15),
    7: Level(3, 0.08),
    8: Level(4, 0.03),
    9: Level(7, 0.0),
}


def drawn(lines: Sequence[Line], level: Level, style: Style, seed: int) -> Line:
    """One of the lines, which come best first. Even a beginner takes a win in one."""
    if not level.carelessness or lines[0].value >= WIN - 1:
        return lines[0]
    leads = [max(-DECISIVE, min(line.value / style.even_odds, DECISIVE)) for line in lines]
    odds = [exp((lead - leads[0]) / level.carelessness) for lead in leads]
    return random.Random(seed).choices(lines, odds)[0]
