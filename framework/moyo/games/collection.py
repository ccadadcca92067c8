"""Going through the games of a file, with refusals and notices that say which game it was."""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from moyo.errors import BadRecord, MoyoError
from moyo.games.record import Record

T = TypeVar("T")
Notify = Callable[[str], None]

_MOST_NOTICES = 10  # for one file


def each_record(
    games: Iterable[T], build: Callable[[T, Notify], Record], source: str, if_none: str
) -> Iterator[Record]:
    """Each is built when it is asked for. No notice is given twice."""
    prefix, count = f"{source}: " if source else "", 0
    noticed: set[str] = set()

    def notify(notice: str) -> None:
        if notice not in noticed and len(noticed) < _MOST_NOTICES:
            noticed.add(notice)
            logging.getLogger("moyo").warning("%sgame %d: %s", prefix, count + 1, notice)

    try:
        for game in games:
            yield build(game, notify)
            count += 1
    except MoyoError as error:
        raise BadRecord(f"{prefix}game {count + 1}: {error}") from error
    if not count:
        raise BadRecord(prefix + if_none)
