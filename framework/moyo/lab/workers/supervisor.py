"""Worker processes seen from outside. This runs on the executor's threads, here or on a cluster."""

import logging
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import weakref
from contextlib import suppress
from dataclasses import replace
from multiprocessing import Pipe
from typing import NamedTuple

from moyo.lab.workers import keeper
from moyo.lab.workers.logbook import Logbook
from moyo.lab.workers.process import Failure

_START_SECONDS = 120.0
_MOST_COMPILING = 1800.0  # seconds by which compiling and loading can stretch one job
_PARTING_SECONDS = 2.0  # for an idle worker to close its engines
_WATCH_SECONDS = 0.2  # longer than a compiling worker goes without saying so
_MOST_ALIKE = 3  # notices that differ only in their numbers
_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM)
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class Crew(NamedTuple):
    """The workers of one `Workers`."""

    name: str
    import_path: tuple[str, ...]
    patience: float | None  # seconds that an idle worker waits for a job before it leaves


class _Worker:
    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        self.busy, self._ready = True, False
        self._channel, theirs = Pipe()
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._logbook = Logbook(self._file.fileno())
        shared = (theirs.fileno(), self._file.fileno())
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", keeper.__name__, *map(str, (os.getpid(), *shared))],
                stdin=subprocess.DEVNULL,
                pass_fds=shared,
                env=_ONE_THREAD | dict(os.environ),
                start_new_session=True,  # Ctrl-C is for the parent, which then ends its workers
            )

    def run(self, job: bytes, time_limit: float) -> bytes:
        try:
            if not self._ready:
                self._logbook.begin(_START_SECONDS)
                self._channel.send((self.crew.import_path, self.crew.patience))
                self._reply()
                self._ready = True
            self._logbook.begin(time_limit)
            self._channel.send_bytes(job)
            return self._reply()
        except TimeoutError as error:
            self.process.terminate()
            self.end()
            failure = Failure("timeout", str(error))
        except (EOFError, OSError):
            self.end()
            failure = self._death()
        return pickle.dumps(replace(failure, notes=self._logbook.notes()))

    def ask_to_leave(self) -> None:
        with suppress(OSError):
            self.process.terminate() if self.busy else self._channel.send_bytes(b"")

    def end(self) -> None:
        try:
            self.process.wait(_PARTING_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.terminate()
            self.process.wait()
        with suppress(OSError):  # in case it was the keeper that was killed
            os.killpg(self.process.pid, signal.SIGKILL)

    def _reply(self) -> bytes:
        compiled = 0.0
        while True:
            match self._channel.recv() if self._channel.poll(_WATCH_SECONDS) else None:
                case "done", outcome:
                    return bytes(outcome)
                case "compiled", spent if compiled < _MOST_COMPILING:
                    compiled += spent
                    self._logbook.extend(spent)
                case "log", (level, message):
                    _relay(self.crew, level, message)
                    self._logbook.check()
                case _:
                    self._logbook.check()

    def _death(self) -> Failure:
        code = self.process.returncode
        number = -code if code < 0 else code - keeper.SIGNALLED
        if number not in signal.valid_signals():
            return Failure("crash", f"the process ended with exit code {code}")
        message = f"the process ended by signal {number} ({signal.strsignal(number)})"
        return Failure("killed" if number in _FROM_OUTSIDE else "crash", message)


_lock = threading.Lock()
_workers: list[_Worker] = []
_dismissed: set[str] = set()
_notices: dict[str, dict[str, set[str]]] = {}  # by crew and kind: those that were shown


def _relay(crew: Crew, level: int, message: str) -> None:
    """Pass on a worker's notice. Over thousands of jobs, the same one would bury all the others."""
    kind = re.sub(r"\d+", "", message[:200])
    shown = _notices.setdefault(crew.name, {}).setdefault(kind, set())
    if len(shown) < _MOST_ALIKE and message not in shown:
        shown.add(message)
        last = " (more like this will not be shown)" if len(shown) == _MOST_ALIKE else ""
        logging.getLogger("moyo").log(level, "%s%s", message, last)


def supervise(crew: Crew, job: bytes, time_limit: float) -> bytes:
    """Run a pickled job in an idle worker or a new one. Gives its pickled result or Failure."""
    with _lock:
        if crew.name in _dismissed:
            return pickle.dumps(Failure("killed", "the run has ended"))
        _workers[:] = [each for each in _workers if each.busy or each.process.poll() is None]
        worker = next((each for each in _workers if each.crew == crew and not each.busy), None)
        if worker is None:
            _workers.append(worker := _Worker(crew))
        worker.busy = True
    try:
        return worker.run(job, time_limit)
    finally:
        worker.busy = False


def dismiss(crew: Crew) -> None:
    """End this crew's workers, and whatever they started."""
    with _lock:
        _dismissed.add(crew.name)
        _notices.pop(crew.name, None)
        leaving = [worker for worker in _workers if worker.crew == crew]
        _workers[:] = [worker for worker in _workers if worker.crew != crew]
    for worker in leaving:
        worker.ask_to_leave()
    for worker in leaving:
        worker.end()
