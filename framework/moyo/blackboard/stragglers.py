"""Modules that were left running, by a deadline or by another module's fault."""

import logging
import math
import time
from collections.abc import Callable, Iterable

from moyo.blackboard.graph import Module
from moyo.blackboard.scheduler import Task
from moyo.errors import ModuleFault
from moyo.games.base import Position
from moyo.kernels import working_time

_PARTING_SECONDS = 0.5  # that closing waits for them


class Stragglers:
    """One that finishes is heard again. One that hangs is reported, and sits out the game."""

    def __init__(
        self, stop: Callable[[Task], None], note: Callable[[ModuleFault, Position], None]
    ) -> None:
        self._stop, self._note = stop, note
        self._running: dict[Task, Position] = {}
        self._benched: set[str] = set()  # module keys

    def add(self, tasks: Iterable[Task], position: Position) -> None:
        self._running.update(dict.fromkeys(tasks, position))

    def spare(self, modules: list[Module], essential: frozenset[str]) -> list[Module]:
        """Without the advisers that are still busy elsewhere, or what is built on them."""
        if not (self._running or self._benched):
            return modules
        busy = self._benched | {task.module.key for task in self._running}
        absent: set[str] = set()
        for module in modules:
            held_up = module.key in busy or not absent.isdisjoint(module.needs)
            if held_up and module.name not in essential:
                absent.add(module.name)
        return [module for module in modules if module.name not in absent]

    def review(self, patience: float = math.inf) -> None:
        for task, position in list(self._running.items()):
            if task.done:
                fault = task.failure
            elif task.is_overdue or working_time() - task.pulse > patience:
                fault = task.hang()
                self._benched.add(task.module.key)
                self._stop(task)
            else:
                continue
            del self._running[task]
            if isinstance(fault, ModuleFault):
                self._note(fault, position)
                logging.getLogger("moyo").warning("%s", fault)

    def close(self) -> None:
        parting = time.monotonic() + _PARTING_SECONDS
        while any(not task.done for task in self._running) and time.monotonic() < parting:
            time.sleep(0.005)
        self.review(_PARTING_SECONDS)  # one that is only compiling has not hung
