"""A job's deadline and notes, in a nameless file that a worker and its supervisor both hold.

A worker can write here at every move without waking anybody, and what it wrote outlasts it.
"""

import io
import mmap
import os
import pickle
import time
from contextlib import suppress
from typing import Any

_DEADLINE, _ALLOWED = range(2)
_HEADER = 16  # bytes: those two numbers. The notes follow.


class Logbook:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        os.ftruncate(descriptor, _HEADER)
        self._times = memoryview(mmap.mmap(descriptor, _HEADER)).cast("d")

    def begin(self, seconds: float) -> None:
        os.ftruncate(self._descriptor, _HEADER)
        os.lseek(self._descriptor, _HEADER, os.SEEK_SET)
        self.allow(seconds)

    def allow(self, seconds: float, note: Any = None) -> None:
        self._times[_DEADLINE], self._times[_ALLOWED] = time.monotonic() + seconds, seconds
        if note is not None:
            os.write(self._descriptor, pickle.dumps(note))

    def extend(self, seconds: float) -> None:
        self._times[_DEADLINE] += seconds

    def check(self) -> None:
        if time.monotonic() > self._times[_DEADLINE]:
            raise TimeoutError(f"no answer in {self._times[_ALLOWED]:g} s")

    def notes(self) -> tuple[Any, ...]:
        size = os.fstat(self._descriptor).st_size
        written, notes = io.BytesIO(os.pread(self._descriptor, size, _HEADER)), []
        with suppress(EOFError, pickle.UnpicklingError):  # the last may have been cut short
            while True:
                notes.append(pickle.load(written))
        return tuple(notes)
