"""Reading a record that was sent to the server."""

import itertools
import logging
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from moyo.errors import BadRecord, MoyoError
from moyo.games.base import Turn
from moyo.games.collection import outcomes
from moyo.games.files import head_of
from moyo.games.game_type import GameType
from moyo.games.record import Record
from moyo.play.which_game import claimant
from moyo_apps.server.house import House
from moyo_apps.server.limits import LISTED_GAMES, RECORD_NODES
from moyo_apps.server.replies import log

_MOST_NOTICES = 10  # before refusals in a listing go unsaid


class Upload(NamedTuple):
    record: Record
    has_more: bool  # after this one
    notices: list[str]  # what the reader had to mend or leave out


def game_of(house: House, name: str, content: bytes) -> GameType:
    """By the file's name and the start of its text. Pasted text has no name."""
    games, head = house.games.values(), head_of(content)
    suffix = Path(name).suffix.lower()
    for tried in [suffix] if suffix else ["", *(game.record_suffix for game in games)]:
        if game := claimant(games, tried, head):
            return game
    takers = (game for game in games if suffix in game.record_suffixes)
    if taker := next(takers, None):  # its reader will say what is wrong
        return taker
    raise _unknown_format(suffix, *games)


def is_collection(game: GameType, name: str, content: bytes) -> bool:
    """Whether the file has a second game, readable or not."""
    with _reading(game, name, content) as (records, _notices):
        return next(itertools.islice(records, 1, None), None) is not None


def read_upload(game: GameType, name: str, content: bytes, number: int = 1) -> Upload:
    """One game of the file, counted from 1."""
    with _reading(game, name, content) as (records, notices):
        record = next(itertools.islice(records, number - 1, None), None)
        if isinstance(record, MoyoError):
            raise record
        called = name or "the record"
        if record is None:
            raise BadRecord(f"{called} holds no game" + f" {number}" * (number > 1))
        if sum(1 for _node in record.root.walk()) > RECORD_NODES:
            raise BadRecord(f"{called} has more than {RECORD_NODES:,} nodes")
        told = list(notices)
        return Upload(record, next(records, None) is not None, told)


def contents(game: GameType, name: str, content: bytes) -> dict[str, Any]:
    """A line for each game of a collection. One that cannot be read is blank, and has a notice."""
    games: list[dict[str, Any]] = []
    with _reading(game, name, content) as (records, notices):
        for record in records:
            if len(games) == LISTED_GAMES:
                notices.append(f"only the first {LISTED_GAMES:,} games are listed")
                break
            if isinstance(record, MoyoError):
                notices += [str(record)] * (len(notices) < _MOST_NOTICES)
                games.append({"players": ("", ""), "moves": 0, "result": None})
                continue
            moves = sum(isinstance(step, Turn) for step in record.steps())
            result = record.result and game.result_text(record.result)
            games.append({"players": record.players, "moves": moves, "result": result})
    return {"games": games, "notices": notices}


@contextmanager
def _reading(
    game: GameType, name: str, content: bytes
) -> Iterator[tuple[Iterator[Record | MoyoError], list[str]]]:
    """The name gives the format by its suffix, and stands in messages. It is never a path.

    This thread's notices are for the sender, who does not see the server's log.
    """
    suffix = Path(name).suffix.lower()
    if suffix not in game.record_suffixes:
        if suffix and not game.recognises("", head_of(content)):
            raise _unknown_format(suffix, game)
        suffix = game.record_suffix
    notices: list[str] = []
    thread = threading.get_ident()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"record{suffix}"
        path.write_bytes(content)

        def renamed(message: str) -> str:
            return message.replace(str(path), name or "the record").replace(f"{folder}/", "")

        def reworded(outcome: Record | MoyoError) -> Record | MoyoError:
            return outcome if isinstance(outcome, Record) else BadRecord(renamed(str(outcome)))

        def divert(entry: logging.LogRecord) -> bool:
            if entry.thread == thread:
                notices.append(renamed(entry.getMessage()))
            return entry.thread != thread

        log.addFilter(divert)
        try:
            yield map(reworded, outcomes(game.read(path))), notices
        except MoyoError as error:
            raise BadRecord(renamed(str(error))) from None
        finally:
            log.removeFilter(divert)


def _unknown_format(suffix: str, *games: GameType) -> BadRecord:
    known = {each for game in games for each in game.record_suffixes if each.count(".") == 1}
    return BadRecord(f"cannot open a {suffix[:20]} file; give one of {', '.join(sorted(known))}")
