"""A match on disk: a record for each game, and a database of its configuration and outcomes.

A game counts once its row is committed, which is after its record is written. So a kill between
the two only has the game played again.
"""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from moyo.closing import Closing
from moyo.errors import MoyoError, StorageError
from moyo.folders import data_folder
from moyo.lab.matches.game import Outcome
from moyo.lab.matches.pairing import Pairing
from moyo.storage.lock import WriterLock

DATABASE, RECORDS, REPORT, SUMMARY = "match.sqlite", "games", "report.html", "result.json"
_MOST_DIFFERENCES = 8  # named in a refusal

_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;  -- WAL then needs no shared memory, which network drives lack
PRAGMA journal_mode = WAL;
PRAGMA cache_size = -256;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS games (number INTEGER PRIMARY KEY, low INTEGER, high INTEGER,
    round INTEGER, fingerprint INTEGER, outcome TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS games_by_pairing ON games (low, high, round);
CREATE INDEX IF NOT EXISTS games_by_fingerprint ON games (fingerprint);
"""
_OUTCOMES = """
SELECT outcome, (SELECT min(number) FROM games AS earlier
    WHERE earlier.fingerprint = games.fingerprint AND earlier.number < games.number)
FROM games WHERE low = ? AND high = ? AND round >= ? ORDER BY round, number
"""


def matches_folder() -> Path:
    """Where matches go that were given no folder."""
    return data_folder() / "matches"


def record_path(number: int, suffix: str) -> Path:
    """Within the folder."""
    return Path(RECORDS) / f"{number:05}{suffix}"


class MatchFolder(Closing):
    """The one writer of a folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        taken = [name for name in (RECORDS, REPORT, SUMMARY) if os.path.lexists(path / name)]
        with self._storing(), ExitStack() as held:
            if taken and not (path / DATABASE).exists():
                raise MoyoError(f"{path} is not a match, but has {taken[0]}; name another folder")
            path.mkdir(parents=True, exist_ok=True)
            held.callback(WriterLock(path / DATABASE).release)
            self._database = held.enter_context(closing(sqlite3.connect(path / DATABASE)))
            self._database.executescript(_SCHEMA)
            (path / RECORDS).mkdir(exist_ok=True)
            rows = self._database.execute("SELECT name, value FROM settings")
            self.settings: dict[str, Any] = {name: json.loads(value) for name, value in rows}
            self._held = held.pop_all()

    def close(self) -> None:
        self._held.close()

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM games").fetchone()[0])

    def __contains__(self, number: int) -> bool:
        query = "SELECT 1 FROM games WHERE number = ?"
        return self._database.execute(query, (number,)).fetchone() is not None

    def remember(self, **settings: Any) -> None:
        rows = [(name, json.dumps(value)) for name, value in settings.items()]
        with self._storing(), self._database:
            self._database.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)
        self.settings |= settings

    def refuse_changes(self, before: Mapping[str, Any], now: Mapping[str, Any]) -> None:
        changes = [
            f"  {key}: was {before.get(key, 'not set')}, is {now.get(key, 'not set')}"
            for key in {**before, **now}
            if before.get(key) != now.get(key)
        ]
        if changes and len(self):
            heading = f"the match in {self.path} has another configuration; use a new folder"
            raise MoyoError("\n".join([heading, *changes[:_MOST_DIFFERENCES]]))

    def add(self, outcome: Outcome, record: str, suffix: str) -> None:
        row = (outcome.number, *sorted(outcome.seating), outcome.round, outcome.fingerprint)
        path = self.path / record_path(outcome.number, suffix)
        draft = self.path / ".draft"
        with self._storing(), self._database:
            with draft.open("wb") as file:
                file.write(record.encode(errors="replace"))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
            query = "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)"
            self._database.execute(query, (*row, json.dumps(vars(outcome))))

    def outcomes(self, pairing: Pairing, from_round: int = 0) -> Iterator[Outcome]:
        """In the order of the schedule."""
        with self._storing():
            for saved, repeats in self._database.execute(_OUTCOMES, (*sorted(pairing), from_round)):
                yield Outcome(**json.loads(saved) | {"repeats": repeats})

    @contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, ValueError, TypeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise StorageError(f"cannot keep the match in {self.path}: {reason}") from error
