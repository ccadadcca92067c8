"""Time spent compiling, which is charged to no module, clock or time limit."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.Lock()
_busy = 0
_began = 0.0
_total = 0.0


def compile_seconds() -> float:
    """For how long this process has been compiling or loading compiled code, up to now."""
    with _lock:
        return _total + (time.monotonic() - _began if _busy else 0.0)


def working_time() -> float:
    """A clock that stands still while kernels compile."""
    return time.monotonic() - compile_seconds()


@contextmanager
def compiling() -> Iterator[None]:
    """Mark one-off preparation: compiling a kernel, converting a network."""
    global _busy, _began, _total
    with _lock:
        _busy += 1
        if _busy == 1:
            _began = time.monotonic()
    try:
        yield
    finally:
        with _lock:
            _busy -= 1
            if not _busy:
                _total += time.monotonic() - _began


def announce(name: str) -> None:
    logging.getLogger("moyo").info("compiling %s (first use only)", name)
