"""The rule sets, as data."""

import re
from enum import IntEnum
from typing import NamedTuple

from moyo.errors import unknown
from moyo.language import N_


class Ko(IntEnum):
    SIMPLE = 0  # a ko may not be retaken at once
    POSITIONAL = 1  # nor may a move repeat an earlier board
    SITUATIONAL = 2  # ... an earlier board with the same player to move


class Compensation(IntEnum):
    """What White gets for Black's N handicap stones."""

    NONE = 0
    ALL_BUT_ONE = 1
    ALL = 2


class Rules(NamedTuple):
    name: str
    ko: Ko
    suicide: bool  # of two or more stones
    territory: bool  # count territory and prisoners, and nothing in seki; otherwise count area
    compensation: Compensation
    removes_dead: bool  # dead stones come off by agreement; otherwise they must be captured
    komi: float  # in an even game

    def handicap_points(self, stones: int) -> int:
        if stones < 2 or self.compensation == Compensation.NONE:
            return 0
        return stones if self.compensation == Compensation.ALL else stones - 1


RULES = {
    rules.name: rules
    for rules in (
        Rules("chinese", Ko.POSITIONAL, False, False, Compensation.ALL, True, 7.5),
        Rules("japanese", Ko.SIMPLE, False, True, Compensation.NONE, True, 6.5),
        Rules("korean", Ko.SIMPLE, False, True, Compensation.NONE, True, 6.5),
        Rules("aga", Ko.SITUATIONAL, False, False, Compensation.ALL_BUT_ONE, True, 7.5),
        Rules("new-zealand", Ko.SITUATIONAL, True, False, Compensation.NONE, True, 7.0),
        Rules("tromp-taylor", Ko.POSITIONAL, True, False, Compensation.NONE, False, 7.5),
    )
}
TITLES = {
    "chinese": N_("Chinese"),
    "japanese": N_("Japanese"),
    "korean": N_("Korean"),
    "aga": N_("AGA"),
    "new-zealand": N_("New Zealand"),
    "tromp-taylor": N_("Tromp-Taylor"),
}
_SPELLINGS = {name.replace("-", ""): name for name in RULES} | {
    "cn": "chinese",
    "jp": "japanese",
    "kr": "korean",
    "nz": "new-zealand",
    "tt": "tromp-taylor",
}


def rules_named(name: str) -> Rules:
    """A rule set by its name, in any letter case and with any separator."""
    spelling = re.sub(r"[\s_-]", "", name.lower())
    if spelling not in _SPELLINGS:
        raise unknown("rules", name, RULES)
    return RULES[_SPELLINGS[spelling]]


def nearest_rules(ko: Ko, territory: bool, suicide: bool) -> Rules:
    """The way of counting matters most, and then that the moves of the game are legal."""
    return min(
        RULES.values(),
        key=lambda rules: (rules.territory != territory, rules.suicide != suicide, rules.ko != ko),
    )
