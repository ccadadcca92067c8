"""One pass over the graph: each module starts the moment that those it needs have ended.

Pool threads take turns at the ready modules. A thread that finishes one goes straight on to the
next, and calls in another thread only before a slow module, so trivial modules cost no hand-over.
A thread for which no module is ready may be lent to a running one, for its memo's readings.
The caller runs nothing and only keeps watch, which is how it can name a module that hangs.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field

from moyo.blackboard.effort import Budget
from moyo.blackboard.faults import hang
from moyo.blackboard.graph import Module
from moyo.errors import ModuleFault
from moyo.kernels import working_time

TRIVIAL_SECONDS = 150e-6  # about two trips through the pool
ADVICE_SHARE = 0.4  # of a move's time; after it, the essential modules go on without the rest
_WATCH_SECONDS = 0.05


@dataclass(slots=True, eq=False)
class Task:
    module: Module
    thread: int
    pulse: float  # when it began or last showed life, by `working_time`
    share: Callable[["Task", Callable[[], None]], None]
    borrowed: set[int] = field(default_factory=set)  # the other threads that are working for it
    done: bool = False
    failure: BaseException | None = None

    def show_life(self) -> None:
        self.pulse = working_time()

    @property
    def is_overdue(self) -> bool:
        return bool(working_time() - self.pulse > self.module.options["time_limit"])

    def hang(self) -> ModuleFault:
        return hang(self.module, self.thread, working_time() - self.pulse)


class Pass:
    def __init__(
        self,
        modules: list[Module],
        essential: frozenset[str],
        work: Callable[[Task], None],
        budget: Budget,
        costs: dict[str, float],
    ) -> None:
        self.running: list[Task] = []
        self.left: list[Task] = []  # running when the deadline passed
        self.culprit: Task | None = None  # the task that hung
        self._essential, self._work, self._budget, self._costs = essential, work, budget, costs
        self._unfinished = {module.name for module in modules}
        self._waiting = list(modules)
        self._threads = self._most_threads = 0
        self._failure: BaseException | None = None
        self._lock = threading.Lock()
        self._ended = threading.Lock()  # held until then: the cheapest thing to wait on
        self._ended.acquire()

    def run(self, pool: Executor, threads: int, abandoned: threading.Event) -> None:
        """Return when every module has ended or been left behind."""
        self._pool, self._most_threads = pool, threads
        seconds = self._budget.effort.seconds
        has_advisers = not self._unfinished <= self._essential
        deadline = ADVICE_SHARE * seconds if has_advisers and seconds is not None else float("inf")
        try:
            self._call_thread()
            pause = min(_WATCH_SECONDS, deadline)
            while not self._ended.acquire(timeout=pause):
                self._look_for_hangs()
                if abandoned.is_set():
                    self._budget.watcher.stop.set()
                pause = min(_WATCH_SECONDS, deadline - self._budget.elapsed)
                if has_advisers and (pause <= 0 or self._budget.watcher.stop.is_set()):
                    self._leave_advisers()
                    has_advisers, deadline, pause = False, float("inf"), _WATCH_SECONDS
            if self._failure:
                raise self._failure
        except BaseException:
            with self._lock:
                self._waiting, self._most_threads = [], 0
            self._budget.watcher.stop.set()
            raise

    def _call_thread(self) -> None:
        self._threads += 1
        self._pool.submit(self._take_turns)

    def _share(self, task: Task, work: Callable[[], None]) -> None:
        def help_out() -> None:
            task.borrowed.add(threading.get_ident())
            try:
                work()
            finally:
                task.borrowed.discard(threading.get_ident())
                self._take_turns()

        with self._lock:
            if self._threads < self._most_threads and task.module.name in self._unfinished:
                self._threads += 1
                self._pool.submit(help_out)

    def _take_turns(self) -> None:
        task = None
        while task := self._next(task):
            began = time.perf_counter()
            try:
                self._work(task)
            except BaseException as error:
                self._fail(task, error)
            self._costs[task.module.key] = time.perf_counter() - began

    def _fail(self, task: Task, error: BaseException) -> None:
        with self._lock:
            if task.module.name in self._unfinished and self._failure is None:
                self._waiting, self._failure = [], error
                self._end()
            else:
                task.failure = error  # nobody is waiting for it

    def _next(self, finished: Task | None) -> Task | None:
        with self._lock:
            if finished:
                finished.done = True
                self.running.remove(finished)
                self._unfinished.discard(finished.module.name)
            blocked = self._unfinished.isdisjoint
            ready = [m for m in self._waiting if blocked(m.needs) and blocked(m.advisers)]
            if not ready:
                self._threads -= 1
                if not self._unfinished:
                    self._end()
                return None
            module = next((module for module in ready if self._is_trivial(module)), None)
            if module is None:
                module = ready[0]
                if len(ready) > 1 and self._threads < self._most_threads:
                    self._call_thread()
            self._waiting.remove(module)
            task = Task(module, threading.get_ident(), working_time(), self._share)
            self.running.append(task)
            return task

    def _is_trivial(self, module: Module) -> bool:
        if module.options["run"] == "auto":
            return self._costs.get(module.key, 1.0) < TRIVIAL_SECONDS
        return bool(module.options["run"] == "inline")

    def _end(self) -> None:
        if self._ended.locked():
            self._ended.release()

    def _leave_advisers(self) -> None:
        with self._lock:
            self._unfinished &= self._essential
            self.left = [task for task in self.running if task.module.name not in self._essential]
            self._waiting = [module for module in self._waiting if module.name in self._essential]
            self._call_thread()  # the others may all be busy with what is being left

    def _look_for_hangs(self) -> None:
        since_pulse = self._budget.elapsed - self._budget.pulse
        for task in list(self.running):
            if task.module.takes_effort:
                task.pulse = max(task.pulse, working_time() - since_pulse)
            if task.module.name in self._unfinished and task.is_overdue and not task.done:
                self.culprit = task
                raise task.hang()
