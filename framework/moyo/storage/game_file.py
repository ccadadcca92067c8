"""A game file. Each change is one transaction, on disk before the call returns."""

import logging
import sqlite3
import threading
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from moyo.blackboard.codec import pack, unpack
from moyo.errors import BadRecord, StorageError
from moyo.games.record import Node, Record
from moyo.storage.rows import (
    APPLICATION_ID,
    FORMAT_VERSION,
    SCHEMA,
    pack_header,
    pack_node,
    read_game,
)

SUFFIX = ".moyo"
_SQLITE_MAGIC = b"SQLite format 3\0"
_DAMAGE = (sqlite3.DatabaseError, ValueError, TypeError, LookupError)
_MOST_UNSAVED = 256  # findings, which otherwise wait for the next move's transaction

Statement = tuple[str, list[tuple[Any, ...]]]

log = logging.getLogger("moyo")


def is_game_file(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return path.suffix.lower() == SUFFIX or (path.is_file() and file.read(16) == _SQLITE_MAGIC)
    return False


def read_game_file(path: Path) -> tuple[list[Record], dict[str, Any]]:
    """Every game in a file, and its settings. Another process may be playing in it."""
    with _readable(path), closing(_connect(path, "rw")) as database:
        database.execute("BEGIN")
        if _is_new(database, path):
            raise BadRecord(f"{path} holds no game")
        games = database.execute("SELECT id FROM games ORDER BY id").fetchall()
        return [read_game(database, game)[0] for (game,) in games], _settings(database)


class GameFile:
    """The one writer of a file. It works on the file's last game, and never erases anything."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.record: Record | None = None  # as it was found
        self.settings: dict[str, Any] = {}
        self._game = 0
        self._ids: dict[Node, int] = {}
        self._labels: dict[bytes, dict[str, str]] = {}
        self._unsaved: list[tuple[Any, ...]] = []
        self._keeps_findings = True
        self._mutex = threading.RLock()  # modules save from their own threads
        self._writer = _claim(path)
        try:
            with _readable(path):
                self._database = _connect(path, "rwc")
                self._open()
        except BaseException:
            self._writer.release()
            raise

    def start_game(self, record: Record, current: Node, replace: bool = False) -> None:
        """Add a game, or put it in place of a last game that has no steps."""
        game = self._game if replace and self._game else self._game + 1
        ids = {node: number for number, node in enumerate(record.root.walk())}
        rows = [
            (game, n, node.parent and ids[node.parent], pack_node(node)) for node, n in ids.items()
        ]
        self._commit(
            (
                "INSERT OR REPLACE INTO games VALUES (?, ?, ?)",
                [(game, pack_header(record), ids[current])],
            ),
            ("INSERT OR REPLACE INTO nodes VALUES (?, ?, ?, 0, ?)", rows),
        )
        self._game, self._ids = game, ids

    def update(self, record: Record, current: Node, promoted: Sequence[Node] = ()) -> None:
        """Save the header, where play stands, and nodes that now come first among their siblings."""
        ids = ChainMap({current: self._ids.get(current, len(self._ids))}, self._ids)
        header = (pack_header(record), ids[current], self._game)
        statements: list[Statement] = [
            ("UPDATE games SET header = ?, current = ? WHERE id = ?", [header])
        ]
        self._rank += 1
        for node in promoted:
            row = (self._game, ids[node], node.parent and ids[node.parent], self._rank, pack_node(node))
            statements.append(("INSERT OR REPLACE INTO nodes VALUES (?, ?, ?, ?, ?)", [row]))
        self._commit(*statements)
        self._ids[current] = ids[current]

    def remember(self, **settings: Any) -> None:
        changed = {name: pack(value) for name, value in settings.items()}
        if any(value != pack(self.settings.get(name)) for name, value in changed.items()):
            self._commit(("INSERT OR REPLACE INTO settings VALUES (?, ?)", list(changed.items())))
            self.settings |= settings

    def labels_at(self, position: bytes) -> dict[str, str]:
        return self._labels.get(position, {})

    def load_finding(self, position: bytes, key: str) -> bytes:
        with self._mutex, suppress(*_DAMAGE):
            self._save_findings()
            query = "SELECT content FROM findings WHERE position = ? AND key = ?"
            return bytes(self._database.execute(query, (position, key)).fetchone()[0])
        return b""

    def save_finding(self, position: bytes, key: str, label: str, content: bytes) -> None:
        with self._mutex:
            if self._keeps_findings:
                self._unsaved.append((position, key, label, content))
                if len(self._unsaved) > _MOST_UNSAVED:
                    self._save_findings()

    def close(self) -> None:
        with self._mutex:
            self._save_findings()
            self._keeps_findings = False
            with suppress(sqlite3.Error):
                self._database.execute("PRAGMA journal_mode = DELETE")  # removes the empty journal
            self._database.close()
            self._writer.release()

    def _open(self) -> None:
        database, new = self._database, _is_new(self._database, self.path)
        # With a rollback journal the file alone holds every acknowledged move, even after a crash.
        database.execute("PRAGMA journal_mode = TRUNCATE")
        database.execute("PRAGMA synchronous = FULL")
        if new:
            self._transact([(statement, []) for statement in SCHEMA])
        self.settings = _settings(database)
        self._game = database.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0]
        query = "SELECT coalesce(max(rank), 0) FROM nodes WHERE game = ?"
        self._rank = int(database.execute(query, (self._game,)).fetchone()[0])
        if self._game:
            self.record, self._ids = read_game(database, self._game)
        try:
            for position, key, label in database.execute(
                "SELECT position, key, label FROM findings"
            ):
                self._labels.setdefault(position, {})[key] = label
        except _DAMAGE:
            log.warning("the analysis in %s is damaged; it starts afresh", self.path)

    def _commit(self, *statements: Statement) -> None:
        """Findings go in with the move, but a move that fits is never refused for their sake."""
        with self._mutex:
            if not self._save_findings(*statements):
                self._transact(list(statements))

    def _save_findings(self, *statements: Statement) -> bool:
        rows, self._unsaved = self._unsaved, []
        if not rows:
            return False
        try:
            self._transact(
                [("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?)", rows), *statements]
            )
        except StorageError as error:
            self._keeps_findings = False
            log.warning("%s; from now on only the moves are saved, not the analysis", error)
            return False
        for position, key, label, _ in rows:
            self._labels.setdefault(position, {})[key] = label
        return True

    def _transact(self, statements: list[Statement]) -> None:
        database = self._database
        try:
            database.execute("BEGIN IMMEDIATE")
            for sql, rows in statements:
                database.executemany(sql, rows) if rows else database.execute(sql)
            database.execute("COMMIT")
        except BaseException as error:
            with suppress(sqlite3.Error):
                database.rollback()
            if isinstance(error, sqlite3.Error):
                raise StorageError(f"cannot save to {self.path}: {error}") from error
            raise


def _claim(path: Path) -> Any:
    """A lock that the system lets go of when its process ends, however that happens."""
    from filelock import FileLock, Timeout

    if path.is_dir() or not path.parent.is_dir():
        problem = "it is a folder" if path.is_dir() else "its folder does not exist"
        raise StorageError(f"cannot save to {path}: {problem}")
    lock = FileLock(f"{path.resolve()}-lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise StorageError(f"{path} is in use: another Moyo is writing to it") from None
    except OSError as error:
        raise StorageError(f"cannot save to {path}: {error.strerror}") from error
    return lock


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    database = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    database.execute("PRAGMA trusted_schema = OFF")
    return database


def _is_new(database: sqlite3.Connection, path: Path) -> bool:
    if not database.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
        return True
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise BadRecord(f"{path} is a database, but not a Moyo game file")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise BadRecord(
            f"{path} has format {version}, from a later Moyo; this one reads {FORMAT_VERSION}"
        )
    return False


def _settings(database: sqlite3.Connection) -> dict[str, Any]:
    return {name: unpack(value) for name, value in database.execute("SELECT * FROM settings")}


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StorageError(f"cannot open {path}: {error}") from error
    except _DAMAGE as error:
        raise BadRecord(f"{path} is not a Moyo game file, or is damaged: {error}") from error
