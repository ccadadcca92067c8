"""SQLite, set up so that a commit survives a crash and a closed file stands alone."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from moyo.errors import BadRecord, StorageError
from moyo.folders import check_plain

DAMAGE = (sqlite3.DatabaseError, ValueError, TypeError, LookupError)
_FOLD_SECONDS = 0.5  # after a commit, until the log is folded into the file

Statement = tuple[str, list[tuple[Any, ...]]]  # with the rows to run it for, if it takes any


class Database:
    """While it is being written it has a write-ahead log, which needs one sync for each commit."""

    def __init__(self, path: Path, create: bool) -> None:
        check_plain(path)
        self.path = path
        uri = f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
        self._link = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
        self._lock = threading.Lock()
        self._logging = False
        self._folder: threading.Timer | None = None

    def query(self, sql: str, *values: Any) -> list[Any]:
        with self._lock:
            return self._link.execute(sql, values).fetchall()

    def value(self, sql: str, *values: Any) -> Any:
        return self.query(sql, *values)[0][0]

    def commit(self, statements: list[Statement]) -> None:
        """All of them, on disk before this returns; or none, and StorageError."""
        with self._lock:
            try:
                if not self._logging:
                    self._link.execute("PRAGMA synchronous = FULL")
                    self._link.execute("PRAGMA journal_mode = WAL")
                    self._logging = True
                self._link.execute("BEGIN IMMEDIATE")
                for sql, rows in statements:
                    self._link.executemany(sql, rows) if rows else self._link.execute(sql)
                self._link.execute("COMMIT")
            except BaseException as error:
                with suppress(sqlite3.Error):
                    self._link.rollback()
                if isinstance(error, sqlite3.Error):
                    raise StorageError(f"cannot save to {self.path}: {error}") from error
                raise
            if self._folder is None:
                self._folder = threading.Timer(_FOLD_SECONDS, self._fold)
                self._folder.daemon = True
                self._folder.start()

    def close(self) -> None:
        with self._lock:
            if self._folder:
                self._folder.cancel()
            if self._logging:
                with suppress(sqlite3.Error):  # if a reader is there, the last to leave folds it
                    self._link.execute("PRAGMA journal_mode = DELETE")
            self._link.close()

    def _fold(self) -> None:
        """So that a copy of the file alone, in play or after a crash, is all but up to date."""
        with self._lock, suppress(sqlite3.Error):
            self._folder = None
            self._link.execute("PRAGMA wal_checkpoint(PASSIVE)")


@contextmanager
def readable(path: Path, what: str = "a Moyo game file") -> Iterator[None]:
    """Say what is wrong with a file that cannot be read."""
    try:
        yield
    except sqlite3.OperationalError as error:
        cause = str(error) if path.exists() else "there is no such file"
        raise StorageError(f"cannot open {path}: {cause}") from error
    except DAMAGE as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise BadRecord(f"{path} is not {what}, or is damaged: {cause}") from error
