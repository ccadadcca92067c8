"""Inside a worker: take jobs one at a time, and keep what is costly to make between them."""

import faulthandler
import logging
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Literal, TypeVar, cast

import cloudpickle  # type: ignore[import-untyped]

from moyo.errors import ModuleFault, MoyoError
from moyo.kernels import compile_seconds
from moyo.lab.workers.logbook import Logbook

T = TypeVar("T")

MOST_KEPT = 8  # engines and the like; the one unused for longest is closed to make room
_PULSE_SECONDS = 0.1

_channel: "Connection | None" = None
_logbook: Logbook | None = None
_sending = threading.Lock()
_kept: dict[Hashable, Any] = {}


@dataclass(frozen=True)
class Failure:
    """What a job gives in place of a result."""

    kind: Literal["refused", "error", "timeout", "crash", "killed"]  # refused: by a MoyoError
    message: str
    details: str = ""  # the traceback
    notes: tuple[Any, ...] = ()  # what the job passed to `allow`, if its process was lost


def kept(key: Hashable, make: Callable[[], T]) -> T:
    """What `make` gave for this key earlier in this worker. Its `close` is called at the end."""
    _kept[key] = _kept.pop(key) if key in _kept else make()
    if len(_kept) > MOST_KEPT:
        discard(next(iter(_kept)))
    return cast(T, _kept[key])


def discard(key: Hashable) -> None:
    """Close a kept thing that can no longer be trusted, so that the next job makes another."""
    with suppress(MoyoError, OSError):
        getattr(_kept.pop(key, None), "close", lambda: None)()


def allow(seconds: float, note: Any = None) -> None:
    """Give the running job this long from now. Should it be lost, its Failure has the notes."""
    if _logbook is not None:
        _logbook.allow(seconds, note)


def _send(kind: str, content: Any) -> None:
    if _channel is not None:
        with _sending:
            _channel.send_bytes(pickle.dumps((kind, content)))


class _Forwarder(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _send("log", (record.levelno, record.getMessage()))


def _report_compiling() -> None:
    reported = 0.0
    while True:
        time.sleep(_PULSE_SECONDS)
        if (total := compile_seconds()) > reported:
            _send("compiled", total - reported)
            reported = total


def _outcome(job: bytes) -> bytes:
    try:
        function, argument = pickle.loads(job)
        return cast(bytes, cloudpickle.dumps(function(argument)))
    except ModuleFault as fault:
        failure = Failure("timeout" if fault.hung else "error", str(fault), fault.details)
    except MoyoError as error:
        failure = Failure("refused", str(error))
    except Exception as error:
        failure = Failure("error", f"{type(error).__name__}: {error}", traceback.format_exc())
    return pickle.dumps(failure)


def serve(pipe: int, logbook: int) -> None:
    global _channel, _logbook
    for descriptor in (pipe, logbook):
        os.set_inheritable(descriptor, False)
    _logbook = Logbook(logbook)
    os.dup2(2, 1)  # what a module prints must not land among the command's results
    faulthandler.enable(all_threads=False)
    channel = _channel = Connection(pipe)
    log = logging.getLogger("moyo")
    log.handlers, log.propagate = [_Forwarder()], False
    log.setLevel(logging.INFO)
    threading.Thread(target=_report_compiling, daemon=True).start()
    with suppress(EOFError, OSError):
        import_path, patience = channel.recv()
        sys.path += [folder for folder in import_path if folder not in sys.path]
        _send("done", b"")
        while channel.poll(patience) and (job := channel.recv_bytes()):
            _send("done", _outcome(job))
    for key in list(_kept):
        discard(key)
    sys.stdout.flush()
    os._exit(0)  # without waiting for the thread of a module that hung
