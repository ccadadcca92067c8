"""One writer at a time. The system lets go of the lock when its process ends, however it ends."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from moyo.errors import StorageError

_held: set[Path] = set()


class WriterLock:
    """The right to write to a file or a folder, kept in a file beside it."""

    def __init__(self, path: Path) -> None:
        self._guarded = path.resolve()
        self._path = self._guarded.with_name(f"{self._guarded.name}-lock")
        try:
            while not self._take():
                self._file.close()
        except BlockingIOError:
            self._file.close()
            raise StorageError(f"{path} is in use: another Moyo is writing to it") from None
        except OSError as error:
            raise StorageError(f"cannot save to {path}: {error.strerror}") from error
        _held.add(self._guarded)

    def release(self) -> None:
        if not self._file.closed:
            _held.discard(self._guarded)
            with suppress(OSError):
                self._path.unlink()
            self._file.close()

    def _take(self) -> bool:
        """False if the last writer removed this lock file just as we opened it."""
        self._file = self._path.open("ab")
        fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return os.fstat(self._file.fileno()).st_nlink > 0


def is_held_here(path: Path) -> bool:
    return path.resolve() in _held
