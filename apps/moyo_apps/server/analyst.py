"""An engine's queue. Its work runs on a thread, one piece at a time, and stops when cancelled."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from moyo.blackboard.effort import Watcher
from moyo.blackboard.pool import DaemonPool
from moyo_apps.server.limits import WAITING_CALLS
from moyo_apps.server.replies import Busy

T = TypeVar("T")

_pool = DaemonPool()


async def in_thread(work: Callable[[], T], watcher: Watcher | None = None) -> T:
    """If this is cancelled, it tells the watcher to stop, and still waits for the thread."""
    running: asyncio.Future[T] = asyncio.wrap_future(_pool.submit(work))
    running.add_done_callback(lambda done: done.exception())  # nobody may be left to hear it
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        if watcher:
            watcher.stop.set()
        while not running.done():
            try:
                await asyncio.wait([running])
            except asyncio.CancelledError:
                continue
        raise


class Analyst:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()  # first come, first served
        self._queue: list[Watcher | None] = []  # for each piece of work that gives way, its watcher

    @property
    def is_idle(self) -> bool:
        return not self._queue

    async def run(
        self, work: Callable[[], T], watcher: Watcher | None = None, gives_way: bool = False
    ) -> T:
        """Work that `gives_way` is stopped through its watcher as soon as other work arrives."""
        if len(self._queue) >= WAITING_CALLS:
            raise Busy(f"the engine already has {WAITING_CALLS} requests waiting")
        for earlier in filter(None, self._queue):
            earlier.stop.set()
        self._queue.append(place := watcher if gives_way else None)
        try:
            async with self._turn:
                return await in_thread(work, watcher)
        finally:
            self._queue.remove(place)
