"""Time controls, and a player's clock under one."""

import math
import re
from typing import NamedTuple, Self

from moyo.errors import MoyoError

_DURATION = r"(\d{1,9}(?:\.\d+)?[smh]?)"
_NUMBER = r"(\d{1,9}(?:\.\d+)?)"
_SPACED = re.compile(rf"{_NUMBER}(?:\s+{_NUMBER}/(\d{{1,9}}))?(?:\s+{_NUMBER}i)?")
_UNITS = {"s": 1, "m": 60, "h": 3600}


class TimeControl(NamedTuple):
    """Seconds throughout. With only `main`, it is absolute time."""

    main: float
    increment: float = 0.0  # Fischer: added after each move ...
    cap: float = math.inf  # ... up to this
    period: float = 0.0  # overtime, as ...
    periods: int = 0  # ... byo-yomi: this many, each lost only if it runs out; or as ...
    stones: int = 0  # ... Canadian: this many moves in each period
    credit: float = 0.0  # OpenTafl's increment: added as a turn begins, in overtime too

    @classmethod
    def parse(cls, text: str) -> Self:
        """`10m` is absolute, `5m+3s` Fischer, `10m+5x30s` byo-yomi and `10m+25/5m` Canadian.

        `3600 30/3 3i` is OpenTafl's: main time, three periods of 30 s, and 3 s as each turn begins.
        """
        if spaced := _SPACED.fullmatch(text.strip().lower()):
            main, period, periods, credit = (float(part or 0) for part in spaced.groups())
            if period and periods:
                return cls(main, period=period, periods=int(periods), credit=credit)
            if main:
                return cls(main, credit=credit)
        match = re.fullmatch(
            rf"{_DURATION}(?:\+(?:(\d{{1,9}})([x/]))?{_DURATION})?", text.strip().lower()
        )
        if match:
            main, count, kind, extra = (
                _seconds(match[1]),
                int(match[2] or 0),
                match[3],
                _seconds(match[4] or "0"),
            )
            if kind and count and extra:
                return cls(
                    main, period=extra, periods=count * (kind == "x"), stones=count * (kind == "/")
                )
            if main and not kind:
                return cls(main, increment=extra)
        raise MoyoError(
            f"{text[:40]!r} is not a clock; write 10m (absolute), 5m+3s (Fischer), "
            "10m+5x30s (byo-yomi), 10m+25/5m (Canadian) or '600 30/5 3i' (OpenTafl's)"
        )

    def __str__(self) -> str:
        if self.credit:
            overtime = f" {self.period:.9g}/{self.periods}" if self.period else ""
            return f"{self.main:.9g}{overtime} {self.credit:.9g}i"
        if self.period:
            count = f"{self.periods}x" if self.periods else f"{self.stones}/"
            return f"{self.main:g}s+{count}{self.period:g}s"
        return f"{self.main:g}s" + (f"+{self.increment:g}s" if self.increment else "")

    def start(self) -> "Clock":
        return Clock(self, self.main, self.period, self.periods or self.stones)


class Clock(NamedTuple):
    control: TimeControl
    main: float
    period: float  # what is left of this overtime period
    remaining: int  # periods left in byo-yomi; moves still to make in a Canadian period
    flagged: bool = False
    in_turn: bool = False  # whether the control's `credit` for this turn has been given

    def begun(self) -> "Clock":
        """As the turn begins. In overtime it has one period and the credit, never more."""
        credit = self.control.credit
        if self.in_turn or not credit:
            return self
        if self.main > 0 or not self.control.period:
            return self._replace(main=self.main + credit, in_turn=True)
        return self._replace(period=self.control.period + credit, in_turn=True)

    @property
    def until_flag(self) -> float:
        """How long the next move may take at most."""
        spare_periods = self.remaining - 1 if self.control.periods else 0
        clock = self.begun()
        return clock.main + clock.period + spare_periods * self.control.period

    @property
    def time_left(self) -> tuple[float, int]:
        """As GTP and SGF say it: main time and 0, or else the period and its count."""
        return (
            (self.period, self.remaining)
            if self.main <= 0 and self.control.period
            else (self.main, 0)
        )

    def told(self, seconds: float, count: int) -> "Clock":
        """The clock that reads this `time_left`."""
        fresh = self.control.start()
        if count <= 0:
            return fresh._replace(main=max(seconds, 0.0))
        if not self.control.period:  # overtime that nobody announced
            fresh = self.control._replace(period=seconds, stones=count).start()
        return fresh._replace(main=0.0, period=max(seconds, 0.0), remaining=count)

    def running(self, seconds: float) -> "Clock":
        """This far into a turn, as between the moves of a turn that has several."""
        clock, length = self.begun(), self.control.period
        if seconds > clock.until_flag:
            return clock._replace(main=0.0, period=0.0, flagged=True)
        overtime = max(seconds - clock.main, 0.0)
        lost = max(math.ceil((overtime - clock.period) / length), 0) if self.control.periods else 0
        return clock._replace(
            main=max(clock.main - seconds, 0.0),
            period=clock.period + lost * length - overtime,
            remaining=clock.remaining - lost,
        )

    def after(self, seconds: float) -> "Clock":
        """After a turn that took this long."""
        control, main = self.control, self.begun().main
        clock = self.running(seconds)._replace(in_turn=False)
        if clock.flagged:
            return clock
        if not control.period or (main > 0 and seconds <= main):
            return clock._replace(main=min(clock.main + control.increment, control.cap))
        if control.periods:
            return clock._replace(period=control.period)
        if clock.remaining <= 1:
            return clock._replace(period=control.period, remaining=control.stones)
        return clock._replace(remaining=clock.remaining - 1)

    def __str__(self) -> str:
        seconds, count = self.time_left
        shown = f"{int(seconds) // 60}:{int(seconds) % 60:02}"
        return (
            shown + (f" x{count}" if self.control.periods else f" for {count}") if count else shown
        )


def _seconds(duration: str) -> float:
    return float(duration.rstrip("smh")) * _UNITS.get(duration[-1], 1)
