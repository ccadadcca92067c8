"""The format of a game file: its tables, and how records go into their rows."""

import sqlite3
from typing import Any

from moyo.blackboard.codec import pack, unpack
from moyo.games.base import Edit, Result, Setup, Step, Turn
from moyo.games.record import Node, Record

APPLICATION_ID = int.from_bytes(b"Moyo")
FORMAT_VERSION = 1

SCHEMA = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID",
    "CREATE TABLE games (id INTEGER PRIMARY KEY, header BLOB NOT NULL, current INTEGER NOT NULL)",
    # Among siblings the highest rank is the main line; equal ranks go by id.
    """CREATE TABLE nodes (game INTEGER, id INTEGER, parent INTEGER, rank INTEGER NOT NULL,
       content BLOB NOT NULL, PRIMARY KEY (game, id)) WITHOUT ROWID""",
    # Only a cache: any row may be deleted.
    """CREATE TABLE findings (position BLOB, key TEXT, label TEXT NOT NULL, content BLOB NOT NULL)""",
    "CREATE UNIQUE INDEX findings_by_position ON findings (position, key, label)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


def pack_header(record: Record) -> bytes:
    return pack((record.setup, record.players, record.result, record.assumed))


def pack_node(node: Node) -> bytes:
    return pack((node.step, node.comment, node.time_left, node.extras))


def read_game(database: sqlite3.Connection, game: int) -> tuple[Record, dict[Node, int]]:
    """A record and the id of each node. Raises ValueError, TypeError or KeyError if damaged."""
    query = "SELECT header, current FROM games WHERE id = ?"
    header, current = database.execute(query, (game,)).fetchone()
    setup, players, result, assumed = unpack(header)
    nodes: dict[int, Node] = {}
    query = "SELECT id, parent, rank, content FROM nodes WHERE game = ? ORDER BY id"
    rows = database.execute(query, (game,)).fetchall()
    for number, parent, _, content in rows:
        step, comment, time_left, extras = unpack(content)
        markup = {str(name): list(values) for name, values in dict(extras).items()}
        above = nodes[parent] if number else None
        nodes[number] = Node(_step(step), above, [], str(comment), time_left, markup)
    for number, parent, _, _ in sorted(rows[1:], key=lambda row: -row[2]):
        nodes[parent].children.append(nodes[number])
    game_name, width, height, rules, komi, handicap = setup
    record = Record(
        Setup(str(game_name), int(width), int(height), str(rules), float(komi), int(handicap)),
        nodes[0],
        players,
        result and Result(*result),
        nodes[current],
        assumed,
    )
    return record, {node: number for number, node in nodes.items()}


def _step(plain: Any) -> Step | None:
    if plain is None:
        return None
    if isinstance(plain[0], int):
        return Turn(plain[0], int(plain[1]))
    return Edit(tuple((int(point), int(piece)) for point, piece in plain[0]), plain[1])
