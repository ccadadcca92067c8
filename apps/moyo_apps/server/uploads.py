"""Reading a record that was sent to the server."""

import logging
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from moyo.errors import BadRecord, MoyoError
from moyo.games.game_type import GameType
from moyo.games.record import Record
from moyo_apps.server.limits import RECORD_NODES
from moyo_apps.server.replies import log


class Upload(NamedTuple):
    record: Record  # the first in the file
    has_more: bool
    notices: list[str]  # what the reader had to mend or leave out


def read_upload(game: GameType, name: str, content: bytes) -> Upload:
    """The name gives the format by its suffix, and stands in messages. It is never a path."""
    suffix = Path(name).suffix.lower() or game.record_suffix
    if suffix not in game.record_suffixes:
        formats = [each for each in game.record_suffixes if each.count(".") == 1]
        raise BadRecord(f"cannot open a {suffix[:20]} file; give one of {', '.join(formats)}")
    with tempfile.TemporaryDirectory() as folder, _overhearing() as heard:
        path = Path(folder) / f"record{suffix}"
        path.write_bytes(content)

        def renamed(message: object) -> str:
            return str(message).replace(str(path), name or "the record")

        try:
            records = game.read(path)
            record = next(records, None)
            if record is None:
                raise BadRecord(f"{path} holds no game")
            if sum(1 for _node in record.root.walk()) > RECORD_NODES:
                raise BadRecord(f"{path} has more than {RECORD_NODES:,} nodes")
        except MoyoError as error:
            raise BadRecord(renamed(error)) from None
        notices = [renamed(each) for each in heard]
        try:
            return Upload(record, next(records, None) is not None, notices)
        except MoyoError:
            return Upload(record, True, notices)


@contextmanager
def _overhearing() -> Iterator[list[str]]:
    """This thread's notices are for the sender, who does not see the server's log."""
    heard: list[str] = []
    thread = threading.get_ident()

    def divert(entry: logging.LogRecord) -> bool:
        if entry.thread == thread:
            heard.append(entry.getMessage())
        return entry.thread != thread

    log.addFilter(divert)
    try:
        yield heard
    finally:
        log.removeFilter(divert)
