"""How hard to think: `Effort` is what a caller asks for, `Budget` what a module sees of it."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NewType

from moyo.kernels import working_time

Seed = NewType("Seed", int)  # 31 random bits, fixed by the game's seed, the position and the type


class Effort(NamedTuple):
    """With both limits, the first one reached ends the search; with neither, a `Watcher` does."""

    seconds: float | None = None  # for the whole graph
    visits: int | None = None
    threads: int = 1  # in the search
    avoid: frozenset[int] = frozenset()  # moves not to choose
    clean_up: bool = False  # do not pass while the opponent has dead pieces on the board
    may_resign: bool = True
    longest: float | None = None  # on a clock that keeps what is saved: what a hard move may take
    analyses: bool = False  # whether it is values that are wanted, and not only a move ...
    lines: int | None = None  # ... and of how many moves, if not as many as is usual in the game

    @property
    def is_open_ended(self) -> bool:
        return self.seconds is None and self.visits is None

    @property
    def is_fixed(self) -> bool:
        return self.seconds is None and self.visits is not None

    def within(self, most: float) -> "Effort":
        """The same, but never taking more than so many seconds."""
        seconds = min(most, math.inf if self.seconds is None else self.seconds)
        longest = self.longest if self.longest is None else min(most, self.longest)
        return self._replace(seconds=seconds, longest=longest if seconds < most else None)


@dataclass
class Watcher:
    """Follows a search from outside, and can stop it."""

    on_report: Callable[[Any], None] | None = None  # called with each provisional result
    interval: float = 0.1
    stop: threading.Event = field(default_factory=threading.Event)


class Budget:
    """Ask `spent` often: it is also the sign that the module has not hung."""

    def __init__(self, effort: Effort, watcher: Watcher | None = None) -> None:
        self.effort = effort
        self.watcher = watcher or Watcher()
        self._seconds = effort.seconds
        self._began = working_time()
        self._reported = self.pulse = 0.0

    @property
    def elapsed(self) -> float:
        """Seconds since the graph began on this position, less any spent compiling."""
        return working_time() - self._began

    @property
    def seconds_left(self) -> float:
        return math.inf if self._seconds is None else self._seconds - self.elapsed

    def allow(self, seconds: float) -> None:
        """Give the move this long in all, as far as the clock lets it."""
        if self.effort.longest is not None:
            self._seconds = min(seconds, self.effort.longest)

    def spent(self, visits: int = 0) -> bool:
        """Whether a search that has made this many visits must end now."""
        seconds, most, elapsed = self._seconds, self.effort.visits, self.elapsed
        if (seconds is not None and elapsed >= seconds) or (most is not None and visits >= most):
            return True
        if self.watcher.stop.is_set():
            return True
        self.pulse = elapsed
        return False

    def report(self, provisional: Callable[[], Any]) -> None:
        """Offer a result so far. It is made only if someone is watching and it is time for one."""
        watcher = self.watcher
        if watcher.on_report and self.elapsed - self._reported >= watcher.interval:
            self._reported = self.elapsed
            watcher.on_report(provisional())
