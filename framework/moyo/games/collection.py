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
    """Each is built when it is asked for. No notice is given twice.

    After a game is refused the next can be asked for, unless the file could not be split there.
    """
    prefix, number = f"{source}: " if source else "", 1
    noticed: set[str] = set()

    def notify(notice: str) -> None:
        if notice not in noticed and len(noticed) < _MOST_NOTICES:
            noticed.add(notice)
            logging.getLogger("moyo").warning("%sgame %d: %s", prefix, number, notice)

    def attempts() -> Iterator[Record | BadRecord]:
        nonlocal number
        for outcome in outcomes(map(lambda game: build(game, notify), games)):  # noqa: C417
            if isinstance(outcome, Record):
                yield outcome
            else:
                yield BadRecord(f"{prefix}game {number}: {outcome}")
            number += 1
        if number == 1:
            yield BadRecord(prefix + if_none)

    return map(_unless_refused, attempts())  # a generator would end at the first that it raised


def outcomes(records: Iterator[Record]) -> Iterator[Record | MoyoError]:
    """Each game, or its refusal."""
    while True:
        try:
            yield next(records)
        except StopIteration:
            return
        except MoyoError as error:
            yield error


def _unless_refused(outcome: Record | BadRecord) -> Record:
    if isinstance(outcome, BadRecord):
        raise outcome
    return outcome
