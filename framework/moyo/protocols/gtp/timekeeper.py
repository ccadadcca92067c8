"""Telling an outside engine about the clock, in the most exact commands that it knows."""

import math

from moyo.play.clocks import Clock, TimeControl
from moyo.play.players import Clocks
from moyo.protocols.gtp.follower import Follower

_EXACT, _KGS, _PLAIN = "kata-time_settings", "kgs-time_settings", "time_settings"


class Timekeeper:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._control: TimeControl | None = None
        self._game = 0  # the one for which the control was sent
        self._dialect: str | None = None  # the command that the engine accepted

    def tell(self, clocks: Clocks, side: int) -> None:
        """Before this side's move."""
        follower, control = self._follower, clocks[side].control if side in clocks else None
        if control != self._control or (control and self._game != follower.games_begun):
            accepted = filter(follower.offer, _settings(control))
            self._dialect = next(accepted, "").partition(" ")[0]
            self._control, self._game = control, follower.games_begun
            if control and not self._dialect:
                follower.notice("cannot be told the time control, and keeps its own pace")
        for owner, clock in clocks.items():
            follower.offer(
                f"time_left {follower.game.side_name(owner).lower()} {self._left(clock)}"
            )

    def _left(self, clock: Clock) -> str:
        seconds, count = clock.time_left
        if self._dialect == _EXACT:
            return f"{seconds:.3f} {count}"
        if count and clock.control.periods:
            # Plain GTP has only Canadian overtime, where the count is of stones.
            return f"{_whole(seconds)} {count if self._dialect == _KGS else 1}"
        return f"{int(seconds)} {count}"


def byo_yomi(seconds: float) -> Clock:
    """A clock that gives so long for every move."""
    return TimeControl(0.0, period=seconds, periods=1).start()


def _settings(control: TimeControl | None) -> list[str]:
    """The commands to try in turn. Only KataGo's takes fractions of a second, or an increment."""
    if control is None:
        return [f"{_EXACT} none", f"{_KGS} none", f"{_PLAIN} 0 1 0"]
    main, increment, cap, period, periods, stones, credit = control
    increment = increment or credit
    if period:
        kind, count = ("byoyomi", periods) if periods else ("canadian", stones)
        return [
            f"{_EXACT} {kind} {main:g} {period:g} {count}",
            f"{_KGS} {kind} {int(main)} {_whole(period)} {count}",
            f"{_PLAIN} {int(main)} {_whole(period)} {stones or 1}",
        ]
    if not increment:
        exact = f"absolute {main:g}"
    elif cap == math.inf:
        exact = f"fischer {main:g} {increment:g}"
    else:
        exact = f"fischer-capped {main:g} {increment:g} {cap:g} -1"
    # Other engines see an increment only as it arrives, in `time_left`.
    return [f"{_EXACT} {exact}", f"{_KGS} absolute {_whole(main)}", f"{_PLAIN} {_whole(main)} 0 0"]


def _whole(seconds: float) -> int:
    """Never 0, which would mean that there is no such time."""
    return max(int(seconds), 1)
