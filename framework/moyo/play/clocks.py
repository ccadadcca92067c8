"""Time controls, and a player's clock under one."""

import math
import re
from typing import NamedTuple, Self

from moyo.errors import MoyoError

_DURATION = r"(\d+(?:\.\d+)?[smh]?)"
_UNITS = {"s": 1, "m": 60, "h": 3600}


class TimeControl(NamedTuple):
    """Seconds throughout. With only `main`, it is absolute time."""

    main: float
    increment: float = 0.0  # Fischer: added after each move ...
    cap: float = math.inf  # ... up to this
    period: float = 0.0  # overtime, as ...
    periods: int = 0  # ... byo-yomi: this many, each lost only if it runs out; or as ...
    stones: int = 0  # ... Canadian: this many moves in each period

    @classmethod
    def parse(cls, text: str) -> Self:
        """`10m` is absolute, `5m+3s` Fischer, `10m+5x30s` byo-yomi and `10m+25/5m` Canadian."""
        match = re.fullmatch(
            rf"{_DURATION}(?:\+(?:(\d+)([x/]))?{_DURATION})?", text.strip().lower()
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
            f"{text!r} is not a clock; write 10m (absolute), 5m+3s (Fischer), "
            "10m+5x30s (byo-yomi) or 10m+25/5m (Canadian)"
        )

    def __str__(self) -> str:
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

    @property
    def until_flag(self) -> float:
        """How long the next move may take at most."""
        spare_periods = self.remaining - 1 if self.control.periods else 0
        return self.main + self.period + spare_periods * self.control.period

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

    def after(self, seconds: float) -> "Clock":
        """After a move that took this long."""
        control, overtime = self.control, seconds - self.main
        if seconds > self.until_flag:
            return self._replace(main=0.0, period=0.0, flagged=True)
        if overtime <= 0 and (self.main > 0 or not control.period):
            return self._replace(main=min(self.main - seconds + control.increment, control.cap))
        if control.periods:
            lost = max(math.ceil((overtime - self.period) / control.period), 0)
            return self._replace(main=0.0, period=control.period, remaining=self.remaining - lost)
        if self.remaining <= 1:
            return self._replace(main=0.0, period=control.period, remaining=control.stones)
        return self._replace(main=0.0, period=self.period - overtime, remaining=self.remaining - 1)

    def __str__(self) -> str:
        seconds, count = self.time_left
        shown = f"{int(seconds) // 60}:{int(seconds) % 60:02}"
        return (
            shown + (f" x{count}" if self.control.periods else f" for {count}") if count else shown
        )


def _seconds(duration: str) -> float:
    return float(duration.rstrip("smh")) * _UNITS.get(duration[-1], 1)
