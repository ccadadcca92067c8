"""The commands that set and correct the clocks."""

import math

from moyo.games.base import Side
from moyo.play.clocks import TimeControl
from moyo.protocols.gtp.commands import Commands, syntax_error
from moyo.protocols.gtp.session import Session

COMMANDS = Commands()
command = COMMANDS.add

_LONGEST = 1e12  # seconds; some controllers say "no limit" with the largest integer
_AFFORDS_COMPILING = 300.0  # seconds of main time, of which a first run's compiling may take 60
_SYSTEMS = {
    "none": (),
    "absolute": ("MAIN",),
    "byoyomi": ("MAIN", "PERIOD", "PERIODS"),
    "canadian": ("MAIN", "PERIOD", "STONES"),
    "fischer": ("MAIN", "INCREMENT"),
    "fischer-capped": ("MAIN", "INCREMENT", "CAP", "LONGEST_MOVE"),  # a negative limit is none
}


@command()
def time_settings(session: Session, main: float, period: float, stones: int) -> None:
    _check(main, period, stones)
    _set(session, None if period and not stones else _control("canadian", main, period, stones))


@command("kgs-time_settings", "kata-time_settings")
def named_time_settings(session: Session, system: str, *numbers: float) -> None:
    system = system.lower()
    if system not in _SYSTEMS:
        raise syntax_error(f"the time system must be one of {', '.join(_SYSTEMS)}")
    if len(numbers) != len(_SYSTEMS[system]):
        raise syntax_error(f"{system} takes {' '.join(_SYSTEMS[system]) or 'nothing'}")
    if system == "fischer-capped":
        numbers = (*numbers[:2], *(_LONGEST if limit < 0 else limit for limit in numbers[2:]))
    _check(*numbers)
    _set(session, _control(system, *numbers))
    if system == "fischer-capped":
        session.longest_move = numbers[-1]


@command("kata-list_time_settings")
def list_time_settings(session: Session) -> str:
    return " ".join(_SYSTEMS)


@command()
def time_left(session: Session, colour: Side, seconds: float, count: int) -> None:
    """`count` is 0 in main time; in overtime, the periods of byo-yomi or else the stones."""
    _check(abs(seconds), count)
    if not session.is_untimed:
        clock = session.clock(colour) or TimeControl(max(seconds, 0.0)).start()
        session.clocks[colour] = clock.told(seconds, count)


def _control(
    system: str, main: float = 0, extra: float = 0, count: float = 0, *_: float
) -> TimeControl | None:
    if system == "byoyomi" and extra and count >= 1:
        return TimeControl(main, period=extra, periods=int(count))
    if system == "canadian" and extra and count >= 1:
        return TimeControl(main, period=extra, stones=int(count))
    if system.startswith("fischer") and (main or extra):
        return TimeControl(main or extra, increment=extra, cap=count or math.inf)
    return TimeControl(main) if main else None


def _set(session: Session, control: TimeControl | None) -> None:
    if control and control.main < _AFFORDS_COMPILING:
        session.preparation.wait()  # the last chance to do so before the clock runs
    session.control, session.is_untimed = control, control is None
    session.clocks, session.longest_move = {}, math.inf


def _check(*numbers: float) -> None:
    if not all(0 <= number <= _LONGEST for number in numbers):
        raise syntax_error(f"times and counts must be from 0 to {_LONGEST:g}")
