"""The time that the side to move is using, and the alarm for when it has none left."""

import asyncio
from collections.abc import Callable

from moyo_apps.server.collector import running_time

_GRACE = 0.005  # seconds, so that an alarm that rings on the dot finds the time gone


class Stopwatch:
    def __init__(self) -> None:
        self._began: float | None = None
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def is_running(self) -> bool:
        return self._began is not None

    @property
    def seconds(self) -> float:
        return 0.0 if self._began is None else running_time() - self._began

    def start(self, limit: float | None, ring: Callable[[], None]) -> None:
        self._began = running_time()
        if limit is not None:
            self._alarm = asyncio.get_running_loop().call_later(limit + _GRACE, ring)

    def stop(self) -> float:
        seconds, self._began = self.seconds, None
        if self._alarm:
            self._alarm.cancel()
        return seconds
