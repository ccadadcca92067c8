"""Threads for modules. Unlike those of ThreadPoolExecutor, a hung one cannot block the exit."""

import contextvars
import ctypes
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from typing import Any


class DaemonPool(Executor):
    """Starts a thread whenever none is idle; callers limit how much they submit."""

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._idle = 0
        self._closed = False
        self._lock = threading.Lock()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        with self._lock:
            self._closed = False
            if self._idle:
                self._idle -= 1
            else:
                threading.Thread(target=self._serve, name="moyo", daemon=True).start()
        context = contextvars.copy_context()  # which holds the language
        self._jobs.put((future, context.run, (fn, *args), kwargs))
        return future

    def shutdown(self, wait: bool = False, *, cancel_futures: bool = False) -> None:
        """End the idle threads now and the others when they finish. Never waits."""
        with self._lock:
            self._closed = True
            for _ in range(self._idle):
                self._jobs.put(None)
            self._idle = 0

    def _serve(self) -> None:
        while job := self._jobs.get():
            future, function, args, kwargs = job
            try:
                future.set_result(function(*args, **kwargs))
            except BaseException as error:
                future.set_exception(error)
            del job, future, function, args, kwargs  # an idle thread keeps nothing alive
            with self._lock:
                if self._closed:
                    return
                self._idle += 1


class Batch:
    """One function to be applied to many items, by its owner and by any thread that helps."""

    def __init__(self, function: Callable[[Any], Any], items: Iterable[Any]) -> None:
        self.waiting = deque(enumerate(items))
        self._function = function
        self._results: list[Any] = [None] * len(self.waiting)
        self._errors: dict[int, BaseException] = {}
        self._shifts: list[threading.Lock] = []  # each is held while its thread is at work

    def work(self) -> None:
        with (shift := threading.Lock()):
            self._shifts.append(shift)
            while True:
                try:
                    index, item = self.waiting.popleft()
                except IndexError:
                    return
                try:
                    self._results[index] = self._function(item)
                except BaseException as error:
                    self._errors[index] = error
                    self.waiting.clear()

    def finish(self) -> list[Any]:
        """The results in order, or the error that one thread alone would have met first."""
        self.work()
        for shift in self._shifts:
            with shift:
                pass
        if self._errors:
            raise self._errors[min(self._errors)]
        return self._results


def interrupt(thread: int) -> None:
    """Raise SystemExit in a thread when it next runs Python, which ends an endless loop."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(SystemExit))
