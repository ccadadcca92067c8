"""Searches that wait their turn for one engine, highest priority first."""

import heapq
import itertools
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from moyo.blackboard.effort import Effort
from moyo.games.base import Position
from moyo.protocols.katago.queries import Query


@dataclass(eq=False)
class Search:
    query: Query
    turn: int
    position: Position
    effort: Effort
    stop: threading.Event = field(default_factory=threading.Event)


class Lane:
    def __init__(self, run: Callable[[Search], None]) -> None:
        self._run = run
        self._changed = threading.Condition()
        self._waiting: list[tuple[int, int, Search]] = []  # a heap
        self._arrivals = itertools.count()
        self._running: Search | None = None
        self._is_closed = False
        self._thread = threading.Thread(target=self._work, name="moyo-lane", daemon=True)
        self._thread.start()

    def waiting(self) -> list[Search]:
        with self._changed:
            return [search for *_, search in self._waiting]

    def add(self, searches: list[tuple[int, Search]]) -> None:
        """Each comes with its priority."""
        with self._changed:
            for priority, search in searches:
                heapq.heappush(self._waiting, (-priority, next(self._arrivals), search))
            self._changed.notify()

    def withdraw(self, is_meant: Callable[[Search], bool]) -> list[Search]:
        """Returns those that had not begun. One that has is told to stop."""
        with self._changed:
            if self._running and is_meant(self._running):
                self._running.stop.set()
            withdrawn = [search for *_, search in self._waiting if is_meant(search)]
            self._waiting = [entry for entry in self._waiting if not is_meant(entry[-1])]
            heapq.heapify(self._waiting)
        return withdrawn

    def finish(self) -> None:
        """Wait for all that has been added."""
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._thread.join()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._running = None
                self._changed.wait_for(lambda: self._waiting or self._is_closed)
                if not self._waiting:
                    return
                search = self._running = heapq.heappop(self._waiting)[-1]
            self._run(search)
