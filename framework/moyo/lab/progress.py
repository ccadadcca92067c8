"""Progress on stderr: one live line on a terminal, and an occasional plain one elsewhere."""

import logging
import math
import shutil
import sys
import time
from collections.abc import Callable
from typing import Self

from moyo.lab.wording import duration, printable

_LIVE_SECONDS = 0.2
_QUIET_SECONDS = 10.0  # at first; lines in a log grow rarer as the run goes on ...
_QUIET_SHARE = 0.1  # ... to this share of the time so far
_BAR = 16
_ERASE = "\r\x1b[K"


class Progress:
    """Use it in a `with` block. `status` is called only when a line is about to be shown."""

    def __init__(
        self,
        total: int,
        unit: str,
        done: int = 0,
        status: Callable[[], str] = str,
        show: bool = True,
    ) -> None:
        self.total, self.done = total, done
        self._unit, self._status, self._show = unit, status, show
        self._live = show and sys.stderr.isatty()
        self._resumed_at = done
        self._began = self._shown = time.monotonic()

    def advance(self, count: int = 1) -> None:
        self.done += count
        now = time.monotonic()
        quiet = max(_QUIET_SECONDS, _QUIET_SHARE * (now - self._began))
        if now - self._shown >= (_LIVE_SECONDS if self._live else quiet):
            self._draw()

    def line(self) -> str:
        parts = [f"{self.done}/{self.total} {self._unit}"]
        if self._resumed_at < self.done < self.total:
            each = (time.monotonic() - self._began) / (self.done - self._resumed_at)
            parts.append(f"about {duration(math.ceil(each * (self.total - self.done)))} left")
        return printable(", ".join(filter(None, [*parts, self._status()])))

    def __enter__(self) -> Self:
        if self._live:
            logging.getLogger("moyo").addFilter(self._make_room)
            self._draw()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            logging.getLogger("moyo").removeFilter(self._make_room)
            self._make_room(None)

    def _make_room(self, _notice: object) -> bool:
        print(end=_ERASE, file=sys.stderr, flush=True)
        return True

    def _draw(self) -> None:
        self._shown = time.monotonic()
        if self._live:
            filled = _BAR * min(self.done, self.total) // max(self.total, 1)
            line = f"[{'#' * filled:-<{_BAR}}] {self.line()}"
            width = shutil.get_terminal_size().columns - 1
            print(end=_ERASE + line[:width], file=sys.stderr, flush=True)
        elif self._show:
            print(self.line(), file=sys.stderr, flush=True)
