"""The format of a game file: its tables, and how records go into their rows."""

import logging
import math
from collections.abc import Mapping
from typing import Any

from moyo.blackboard.codec import pack, unpack
from moyo.errors import BadRecord
from moyo.games.base import FIRST, NOBODY, SECOND, Edit, Result, Setup, Step, Turn
from moyo.games.record import Node, Record
from moyo.storage.database import Database

APPLICATION_ID = int.from_bytes(b"Moyo")
FORMAT_VERSION = 1
_SHAPED_SETTINGS = ("lineup", "dead", "outlooks", "seed", "clock", "seats", "effort")

SCHEMA = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID",
    "CREATE TABLE games (id INTEGER PRIMARY KEY, header BLOB NOT NULL, current INTEGER NOT NULL)",
    # Among siblings the highest rank is the main line; equal ranks go by id.
    """CREATE TABLE nodes (game INTEGER, id INTEGER, parent INTEGER, rank INTEGER NOT NULL,
       content BLOB NOT NULL, PRIMARY KEY (game, id)) WITHOUT ROWID""",
    # Only a cache: any row may be deleted.
    "CREATE TABLE findings (position BLOB, key TEXT, label TEXT NOT NULL, content BLOB NOT NULL)",
    "CREATE UNIQUE INDEX findings_by_position ON findings (position, key, label)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
SAVE_SETTING = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
SAVE_GAME = "INSERT OR REPLACE INTO games VALUES (?, ?, ?)"
SAVE_NODE = "INSERT OR REPLACE INTO nodes VALUES (?, ?, ?, ?, ?)"
SAVE_CONTENT = """INSERT INTO nodes VALUES (?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET content = excluded.content"""
SAVE_FINDING = "INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?)"


def is_new(database: Database) -> bool:
    """Whether the file is empty. Refuses one that is not ours to read."""
    if not database.value("SELECT count(*) FROM sqlite_master"):
        return True
    if database.value("PRAGMA application_id") != APPLICATION_ID:
        raise BadRecord(f"{database.path} is a database, but not a Moyo game file")
    if (version := database.value("PRAGMA user_version")) > FORMAT_VERSION:
        raise BadRecord(
            f"{database.path} has format {version}, from a later Moyo; "
            f"this one reads up to {FORMAT_VERSION}"
        )
    return False


def game_row(game: int, record: Record, current: int) -> tuple[Any, ...]:
    return game, pack((record.setup, record.players, record.result, record.assumed)), current


def node_row(game: int, node: Node, ids: Mapping[Node, int], rank: int) -> tuple[Any, ...]:
    content = pack((node.step, node.comment, node.time_left, node.extras))
    return game, ids[node], node.parent and ids[node.parent], rank, content


def read_settings(database: Database) -> dict[str, Any]:
    settings = {}
    for name, value in database.query("SELECT * FROM settings"):
        try:
            settings[name] = _sound(name, unpack(value))
        except (ValueError, TypeError):
            logging.getLogger("moyo").warning("%s has lost its setting %r", database.path, name)
    return settings


def _sound(name: str, value: Any) -> Any:
    """A setting whose damage has left it valid msgpack may still have lost its shape."""
    match name, value:
        case "lineup", {"name": str(), "use": dict(use), "options": dict(options)}:
            is_sound = all(isinstance(word, str) for word in (*use, *use.values(), *options))
        case "dead", (bytes(), tuple(points)):
            is_sound = all(isinstance(point, int) for point in points)
        case "outlooks", tuple(outlooks):
            is_sound = all(isinstance(node, int) for node, _rate, _lead in outlooks)
        case ("seed", int()) | ("clock", str() | None) | ("seats", (str(), str()) | None):
            is_sound = True
        case "effort", (float() | int() | None, int() | None):
            is_sound = True
        case _:
            is_sound = name not in _SHAPED_SETTINGS
    if not is_sound:
        raise ValueError(name)
    return value


def read_header(database: Database, game: int) -> tuple[Record, int]:
    """A record without its tree, and the id of the node where play stands."""
    header, current = database.query("SELECT header, current FROM games WHERE id = ?", game)[0]
    (name, width, height, rules, komi, handicap), (first, second), result, assumed = unpack(header)
    record = Record(
        Setup(str(name), int(width), int(height), str(rules), float(komi), int(handicap)),
        players=(str(first), str(second)),
        result=_result(*result) if result else None,
        assumed=tuple(map(str, assumed)),
    )
    return record, current


def read_game(database: Database, game: int) -> tuple[Record, dict[Node, int]]:
    """A record and the id of each node. Raises one of DAMAGE if the rows make no sense."""
    record, current = read_header(database, game)
    nodes: dict[int, Node] = {}
    query = "SELECT id, parent, rank, content FROM nodes WHERE game = ? ORDER BY id"
    rows = database.query(query, game)
    for number, parent, _, content in rows:
        step, comment, time_left, extras = unpack(content)
        markup = {str(name): list(map(str, values)) for name, values in dict(extras).items()}
        above = nodes[parent] if number else None
        time_left = _time_left(*time_left) if time_left else None
        nodes[number] = Node(_step(step), above, [], str(comment), time_left, markup)
    for number, parent, _, _ in sorted(rows[1:], key=lambda row: -row[2]):
        nodes[parent].children.append(nodes[number])
    record.root, record.current = nodes[0], nodes[current]
    return record, {node: number for number, node in nodes.items()}


def _result(winner: Any, margin: Any, how: Any) -> Result:
    if winner not in (NOBODY, FIRST, SECOND) or not how:
        raise ValueError("no such result")
    return Result(int(winner), None if margin is None else float(margin), str(how))


def _time_left(seconds: Any, count: Any) -> tuple[float, int] | None:
    return (float(seconds), int(count)) if math.isfinite(seconds + count) else None


def _step(plain: Any) -> Step | None:
    if plain is None:
        return None
    if plain[0] in (FIRST, SECOND):
        return Turn(int(plain[0]), int(plain[1]))
    return Edit(tuple((int(point), int(piece)) for point, piece in plain[0]), plain[1])
