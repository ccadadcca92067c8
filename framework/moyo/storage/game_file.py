"""A game file. Each change is one transaction, on disk before the call returns."""

import logging
import threading
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from moyo.blackboard.codec import pack
from moyo.errors import BadRecord, StorageError
from moyo.games.base import Setup
from moyo.games.record import Node, Record
from moyo.storage import rows
from moyo.storage.database import DAMAGE, Database, Statement, readable
from moyo.storage.lock import WriterLock, is_held_here

SUFFIX = ".moyo"
_SQLITE_MAGIC = b"SQLite format 3\0"
_MOST_UNSAVED = 256  # findings, which otherwise wait for the next move's transaction

log = logging.getLogger("moyo")


def is_game_file(path: Path) -> bool:
    # Never peek into a file that is open here: closing it would drop SQLite's locks.
    if path.suffix.lower() == SUFFIX or is_held_here(path):
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC
    return False


def read_games(path: Path, only_last: bool = False) -> list[Record]:
    with _reading(path) as (database, games):
        wanted = games[-1:] if only_last else games
        return [rows.read_game(database, game)[0] for game in wanted]


def read_setup(path: Path) -> Setup:
    """Of the last game, without a look at its moves."""
    with _reading(path) as (database, games):
        return rows.read_header(database, games[-1])[0].setup


def read_settings(path: Path) -> dict[str, Any]:
    with _reading(path) as (database, _games):
        return rows.read_settings(database)


@contextmanager
def _reading(path: Path) -> Iterator[tuple[Database, list[int]]]:
    """With the ids of its games. Another process may be playing in it."""
    with readable(path), closing(Database(path, create=False)) as database:
        database.query("PRAGMA writable_schema = ON")  # or SQLite refuses a file that is cut short
        database.query("BEGIN")
        games = [] if rows.is_new(database) else database.query("SELECT id FROM games ORDER BY id")
        if not games:
            raise BadRecord(f"{path} holds no game")
        yield database, [game for (game,) in games]


class GameFile:
    """The one writer of a file. It works on the file's last game, and never erases anything."""

    def __init__(self, path: Path) -> None:
        if path.is_dir():
            raise StorageError(f"cannot save to {path}: it is a folder")
        self.path = path
        self.record: Record | None = None  # as it was found
        self._game: int = 0
        self.ids: dict[Node, int] = {}
        self._labels: dict[bytes, dict[str, str]] = {}
        self._unsaved: list[tuple[Any, ...]] = []
        self._keeps_findings = True
        self._mutex = threading.RLock()  # modules save from their own threads
        with ExitStack() as stack, readable(path):
            stack.callback(WriterLock(path).release)
            self._database = stack.enter_context(closing(Database(path, create=True)))
            self._open()
            self._opened = stack.pop_all()

    def start_game(self, record: Record, current: Node, replace: bool = False) -> None:
        """Add a game, or put it in place of a last game that has no steps."""
        game = self._game if replace and self._game else self._game + 1
        ids = {node: number for number, node in enumerate(record.root.walk())}
        nodes = [rows.node_row(game, node, ids, rank=0) for node in ids]
        self._commit(
            (rows.SAVE_GAME, [rows.game_row(game, record, ids[current])]), (rows.SAVE_NODE, nodes)
        )
        self._game, self.ids = game, ids

    def update(self, record: Record, current: Node, promoted: Sequence[Node] = ()) -> None:
        """Save the header, where play stands, and nodes that now come first among siblings."""
        ids = ChainMap({current: self.ids.get(current, len(self.ids))}, self.ids)
        self._rank += 1
        self._commit(
            (rows.SAVE_GAME, [rows.game_row(self._game, record, ids[current])]),
            *((rows.SAVE_NODE, [rows.node_row(self._game, n, ids, self._rank)]) for n in promoted),
        )
        self.ids[current] = ids[current]

    def save_node(self, node: Node) -> None:
        """It keeps its place among its siblings. A new one comes last."""
        ids = ChainMap({node: self.ids.get(node, len(self.ids))}, self.ids)
        self._commit((rows.SAVE_CONTENT, [rows.node_row(self._game, node, ids, rank=0)]))
        self.ids[node] = ids[node]

    def remember(self, **settings: Any) -> None:
        packed = {name: pack(value) for name, value in settings.items()}
        if any(value != pack(self.settings.get(name)) for name, value in packed.items()):
            self._commit((rows.SAVE_SETTING, list(packed.items())))
            self.settings |= settings

    def labels_at(self, position: bytes) -> dict[str, str]:
        return self._labels.get(position, {})

    def load_finding(self, position: bytes, key: str) -> bytes:
        with suppress(*DAMAGE):
            query = "SELECT content FROM findings WHERE position = ? AND key = ?"
            content = self._database.value(query, position, key)
            return content if isinstance(content, bytes) else b""
        return b""

    def save_finding(self, position: bytes, key: str, label: str, content: bytes) -> None:
        with self._mutex:
            if self._keeps_findings:
                self._unsaved.append((position, key, label, content))
                if len(self._unsaved) > _MOST_UNSAVED:
                    self._commit()

    def close(self) -> None:
        with self._mutex, self._opened:
            self._commit()
            self._keeps_findings = False

    def _open(self) -> None:
        database = self._database
        if rows.is_new(database):
            database.commit([(statement, []) for statement in rows.SCHEMA])
        self.settings = rows.read_settings(database)
        self._game = int(database.value("SELECT coalesce(max(id), 0) FROM games"))
        query = "SELECT coalesce(max(rank), 0) FROM nodes WHERE game = ?"
        self._rank = int(database.value(query, self._game))
        if self._game:
            self.record, self.ids = rows.read_game(database, self._game)
        try:
            self._index(database.query("SELECT position, key, label FROM findings"))
        except DAMAGE:
            log.warning("the analysis in %s is damaged; it starts afresh", self.path)

    def _commit(self, *statements: Statement) -> None:
        """Findings go in with the move, but a move that fits is never refused for their sake."""
        with self._mutex:
            findings, self._unsaved = self._unsaved, []
            if findings:
                try:
                    self._database.commit([(rows.SAVE_FINDING, findings), *statements])
                    self._index(findings)
                    return
                except StorageError as error:
                    self._keeps_findings = False
                    log.warning("%s; from now on the analysis is not saved", error)
            if statements:
                self._database.commit(list(statements))

    def _index(self, findings: list[Any]) -> None:
        for position, key, label, *_ in findings:
            self._labels.setdefault(position, {})[key] = label
