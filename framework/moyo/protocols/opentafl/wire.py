"""What the protocol's lines carry: rules, sides, clocks and codes."""

import re
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum

from moyo.errors import MoyoError
from moyo.games.base import NOBODY
from moyo.games.tafl.board import Board
from moyo.games.tafl.notation import position_text
from moyo.games.tafl.rules import Repetition, Rules
from moyo.games.tafl.rules_strings import parse_rules, rules_string
from moyo.games.tafl.squares import ATTACKERS, DEFENDERS
from moyo.play.clocks import Clock, TimeControl
from moyo.play.players import Clocks

SIDES: dict[int, str] = {ATTACKERS: "attackers", DEFENDERS: "defenders"}
ABANDONED = 0  # as the code of `finish`, and by the winner:
FINISH_CODES: dict[int, int] = {NOBODY: 1, ATTACKERS: 2, DEFENDERS: 3}
WARNING, FATAL = "0", "-1"  # the codes of an engine's `error`

_LEFT = r"(-?[0-9]{1,12})(\*?)"
_CLOCK = re.compile(rf"{_LEFT} {_LEFT}(?: ([0-9]{{1,9}}) (-?[0-9]{{1,9}}) (-?[0-9]{{1,9}}))?")
_REVERSED = {
    Repetition.MAKER_WINS: Repetition.MAKER_LOSES,
    Repetition.MAKER_LOSES: Repetition.MAKER_WINS,
}


class Refusal(IntEnum):
    """The codes of a host's `error`."""

    WRONG_SIDE = 1
    ILLEGAL = 2
    WRONG_SIDE_IN_BERSERK = 3
    NOT_THE_BERSERKER = 4


def one_line(text: str) -> str:
    """As the protocol's ASCII."""
    return " ".join(text.split()).encode("ascii", "replace").decode()


def rules_text(rules: Rules) -> str:
    return one_line(rules_string(_as_played(rules)))


def read_rules(text: str, notify: Callable[[str], None]) -> Rules:
    return _as_played(parse_rules(text, notify))


def _as_played(rules: Rules) -> Rules:
    """OpenTafl plays `tfr:w` as the specification's `tfr:l`, and back, and this is its protocol."""
    if rules.defenders_must_vary:  # then `tfr` is there only for OpenTafl, and is the nearest
        return rules
    return replace(rules, repetition=_REVERSED.get(rules.repetition, rules.repetition))


def position_of(board: Board) -> str:
    return position_text(board.squares, board.size)


def clock_text(clocks: Clocks) -> str:
    """The protocol has no increments and no Canadian overtime, so a side sees only what it has."""
    times, counts = [], []
    for clock in (clocks[side] for side in SIDES):
        in_overtime = clock.main <= 0 and clock.control.period > 0
        moves = clock.remaining if clock.control.stones else 1
        left = clock.period / moves if in_overtime else clock.main
        times.append(f"{int(left * 1000)}{'*' * in_overtime}")
        counts.append(str(min(clock.remaining, 1) if clock.control.stones else clock.remaining))
    control = clocks[ATTACKERS].control
    period = control.period and max(int(control.period / (control.stones or 1)), 1)
    return " ".join((*times, str(int(period)), *counts))


def read_clocks(text: str) -> dict[int, Clock]:
    if not (parts := _CLOCK.fullmatch(text)):
        raise MoyoError(f"{text[:60]!r} is not a clock, such as '60000 9500* 30 3 2'")
    period = int(parts[5] or 0)
    return {
        ATTACKERS: _clock(int(parts[1]) / 1000, bool(parts[2]), period, int(parts[6] or 0)),
        DEFENDERS: _clock(int(parts[3]) / 1000, bool(parts[4]), period, int(parts[7] or 0)),
    }


def _clock(left: float, in_overtime: bool, period: float, periods: int) -> Clock:
    left = max(left, 0.0)
    if in_overtime and left:
        return (
            TimeControl(0.0, period=period or left, periods=1).start().told(left, max(periods, 1))
        )
    if period and periods > 0:
        return TimeControl(left, period=period, periods=periods).start()
    return TimeControl(left).start()
