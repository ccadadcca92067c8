"""The server's database, and the rule that nobody hears of a change until it is on disk.

Memory changes at once. Writes and messages then wait together, and one sync serves all that
gathered during the last, so a crash can lose only what no client was told.
"""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from moyo.errors import BadRecord, StorageError
from moyo.storage.database import Database, Statement, readable
from moyo.storage.lock import WriterLock
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.replies import log

APPLICATION_ID = int.from_bytes(b"MoyC")
FORMAT_VERSION = 1
SCHEMA = (
    """CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT NOT NULL, password TEXT,
       ratings BLOB NOT NULL, seen REAL NOT NULL)""",
    """CREATE TABLE sessions (digest BLOB PRIMARY KEY, member INTEGER NOT NULL,
       began REAL NOT NULL) WITHOUT ROWID""",
    """CREATE TABLE games (id INTEGER PRIMARY KEY, game TEXT NOT NULL, first TEXT NOT NULL,
       second TEXT NOT NULL, terms BLOB NOT NULL, ending BLOB)""",
    "CREATE INDEX live_games ON games (id) WHERE ending IS NULL",
    "CREATE INDEX games_by_first ON games (first)",
    "CREATE INDEX games_by_second ON games (second)",
    """CREATE TABLE steps (game INTEGER, number INTEGER, content BLOB NOT NULL,
       PRIMARY KEY (game, number)) WITHOUT ROWID""",
    "CREATE TABLE tournaments (id INTEGER PRIMARY KEY, content BLOB NOT NULL)",
    """CREATE TABLE fixtures (tournament INTEGER, number INTEGER, game INTEGER, points BLOB,
       PRIMARY KEY (tournament, number)) WITHOUT ROWID""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_RETRY_SECONDS = 1.0


class Ledger:
    def __init__(self, path: Path) -> None:
        self.readable = partial(readable, path, "a Moyo server's database")  # around all reading
        self.trouble = ""  # why nothing can be saved just now
        self.on_trouble: Callable[[], None] = lambda: None  # as it begins, and as it ends
        self._rows: list[tuple[str, tuple[Any, ...]]] = []
        self._waiting: list[Callable[[], object]] = []
        self._has_work = asyncio.Event()
        with ExitStack() as stack, self.readable():
            with suppress(OSError):  # the lock will say what is wrong
                path.parent.mkdir(parents=True, exist_ok=True)
            stack.callback(WriterLock(path).release)
            if not path.exists():
                path.touch(0o600)  # it holds password hashes and protected games
            self._writer = stack.enter_context(closing(Database(path, create=True)))
            self._check_format()
            # With a connection of their own, long queries hold up no move.
            self.query = stack.enter_context(closing(Database(path, create=False))).query
            self._opened = stack.pop_all()

    def write(self, sql: str, *values: Any) -> None:
        """All that is written before the next `await` is saved together, or not at all."""
        self._rows.append((sql, values))
        self._has_work.set()

    def then(self, action: Callable[[], object]) -> None:
        """Do this, in its turn, once all that has been written so far is on disk."""
        self._waiting.append(action)
        self._has_work.set()

    async def settled(self) -> None:
        done = asyncio.Event()
        self.then(done.set)
        await done.wait()

    async def keep(self) -> None:
        """For ever."""
        while await self._has_work.wait():
            self._has_work.clear()
            statements, actions, self._waiting = self._take_statements(), self._waiting, []
            if statements:
                await self._commit(statements)
            for action in actions:
                try:
                    action()
                except Exception:  # one game's fault must not silence all the others
                    log.exception("the server failed")

    def flush(self) -> None:
        """Before the server has started."""
        self._writer.commit(self._take_statements())

    def close(self) -> None:
        """What still waits is dropped, as in a crash: nobody has heard of it."""
        self._opened.close()

    def _take_statements(self) -> list[Statement]:
        rows, self._rows = self._rows, []
        return [(sql, [row[1] for row in run]) for sql, run in groupby(rows, lambda row: row[0])]

    async def _commit(self, statements: list[Statement]) -> None:
        while True:
            try:
                await in_thread(lambda: self._writer.commit(statements))
            except StorageError as error:
                self._report(str(error))
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                self._report("")
                return

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            log.warning(f"{trouble}; games are paused" if trouble else "games go on")
            self.on_trouble()

    def _check_format(self) -> None:
        database = self._writer
        if not database.value("SELECT count(*) FROM sqlite_master"):
            database.commit([(statement, []) for statement in SCHEMA])
        if database.value("PRAGMA application_id") != APPLICATION_ID:
            raise BadRecord(f"{database.path} is a database, but not a Moyo server's")
        if database.value("PRAGMA user_version") > FORMAT_VERSION:
            raise BadRecord(f"{database.path} is from a later Moyo")
        if (finding := database.value("PRAGMA quick_check(1)")) != "ok":
            raise ValueError(finding.splitlines()[-1])
        database.commit([])  # starts the write-ahead log, before any reader
