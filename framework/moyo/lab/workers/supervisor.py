"""Worker processes seen from outside. This runs on the executor's threads, here or on a cluster."""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any, NamedTuple

from moyo.lab.workers import keeper
from moyo.lab.workers.process import Failure

_START_SECONDS = 120.0
_MOST_COMPILING = 1800.0  # seconds by which compiling and loading can stretch one job
_PARTING_SECONDS = 2.0  # for an idle worker to close its engines
_LONGEST_WAIT = 3600.0  # at one time: the system takes no infinite one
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
        arguments = [str(os.getpid()), str(theirs.fileno())]
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", keeper.__name__, *arguments],
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=_ONE_THREAD | dict(os.environ),
                start_new_session=True,  # Ctrl-C is for the parent, which then ends its workers
            )

    def run(self, job: bytes, time_limit: float) -> bytes:
        notes: list[Any] = []
        try:
            if not self._ready:
                self._channel.send((self.crew.import_path, self.crew.patience))
                self._reply(_START_SECONDS, notes)
                self._ready = True
            self._channel.send_bytes(job)
            return self._reply(time_limit, notes)
        except TimeoutError as error:
            self.process.terminate()
            failure = Failure("timeout", str(error), notes=tuple(notes))
        except (EOFError, OSError):
            failure = self._death(tuple(notes))
        self.end()
        self._channel.close()
        return pickle.dumps(failure)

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

    def _reply(self, seconds: float, notes: list[Any]) -> bytes:
        deadline, compiled = time.monotonic() + seconds, 0.0
        while (left := deadline - time.monotonic()) > 0 or self._channel.poll():
            if not self._channel.poll(min(max(left, 0), _LONGEST_WAIT)):
                continue
            match self._channel.recv():
                case "done", outcome:
                    return bytes(outcome)
                case "allow", (seconds, note):
                    deadline = time.monotonic() + seconds
                    notes += [] if note is None else [note]
                case "compiled", spent if compiled < _MOST_COMPILING:
                    deadline, compiled = deadline + spent, compiled + spent
                case "log", (level, message) if left > 0:
                    logging.getLogger("moyo").log(level, "%s", message)
        raise TimeoutError(f"no answer in {seconds:g} s")

    def _death(self, notes: tuple[Any, ...]) -> Failure:
        self.end()
        code = self.process.returncode
        number = -code if code < 0 else code - keeper.SIGNALLED
        if number not in signal.valid_signals():
            return Failure("crash", f"the process ended with exit code {code}", notes=notes)
        message = f"the process ended by signal {number} ({signal.strsignal(number)})"
        return Failure("killed" if number in _FROM_OUTSIDE else "crash", message, notes=notes)


_lock = threading.Lock()
_workers: list[_Worker] = []
_dismissed: set[str] = set()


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
        leaving = [worker for worker in _workers if worker.crew == crew]
        _workers[:] = [worker for worker in _workers if worker.crew != crew]
    for worker in leaving:
        worker.ask_to_leave()
    for worker in leaving:
        worker.end()
