"""Exact reuse of local readings.

A reading is kept with its footprint, the facts of the position that it looked at. Wherever those
facts are the same, the reader would do just what it did before, so its answer stands.
"""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar, get_type_hints

import numpy as np

from moyo.blackboard.codec import pack, unpack
from moyo.blackboard.pool import Batch
from moyo.games.base import Position

B = TypeVar("B", bound=Position)
P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")

_STILL_PACKED = object()


@dataclass(slots=True)
class Reading:
    # The facts as one integer, a byte each, so that checking a footprint is a single `&`.
    mask: int
    seen: int
    packed: bytes
    answer: Any = _STILL_PACKED


Readings = dict[tuple[Any, ...], Reading]  # by reader and arguments
Share = Callable[[Callable[[], None]], None]  # has a spare thread do this too, if there is one


class Memo:
    def __init__(self, earlier: Readings | None = None, share: Share | None = None) -> None:
        self._earlier = earlier or {}
        self.share = share
        self._batches: list[Batch] = []
        self._facts: tuple[Position | None, int] = (None, 0)
        self.readings: Readings = {}  # those used at this position, which the next inherits
        self.reused = self.fresh = 0

    def read(
        self, reader: Callable[Concatenate[B, P], T], position: B, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`reader(position, *args)`, unless nothing that it looked at last time has changed.

        The reader learns of the position only through the view that it is given, and depends on
        nothing else but its arguments. It counts nodes, never time.
        """
        key = (_name(getattr(reader, "__func__", reader)), *args, *kwargs.items())
        known, facts = self._facts
        if known is not position:
            self._facts = (position, facts := int.from_bytes(position.facts(), "little"))
        reading = self.readings.get(key) or self._earlier.get(key)
        if reading is not None and facts & reading.mask == reading.seen:
            self.reused += 1
            if reading.answer is _STILL_PACKED:
                reading.answer = unpack(reading.packed, get_type_hints(reader).get("return", Any))
        else:
            self.fresh += 1
            self._call_for_help()
            view, footprint = position.watched()
            answer = reader(view, *args, **kwargs)
            mask = int.from_bytes(footprint, "little") * 0xFF
            reading = Reading(mask, facts & mask, pack(answer), answer)
        self.readings[key] = reading
        found: T = reading.answer
        return found

    def each(self, function: Callable[[U], T], items: Iterable[U]) -> list[T]:
        """`function` of each item, in order. The calls must not depend on one another.

        Whenever one of them has to make a reading, a spare thread goes on with the other items.
        """
        self._batches.append(batch := Batch(function, items))
        try:
            return batch.finish()
        finally:
            self._batches.remove(batch)

    def _call_for_help(self) -> None:
        for batch in self._batches.copy():
            if batch.waiting and self.share:
                return self.share(batch.work)
        return None


@functools.lru_cache(maxsize=256)
def _name(reader: Any) -> str:
    function = getattr(reader, "__wrapped__", reader)
    if not hasattr(function, "__code__") or function.__closure__:
        raise TypeError("a reader must be a top-level function: pass what it needs as arguments")
    return f"{function.__qualname__}:{function.__code__.co_firstlineno}"


def readings_to_data(readings: Readings) -> list[Any]:
    rows = []
    for key, reading in list(readings.items()):
        size = (reading.mask.bit_length() + 7) // 8
        mask, seen = (_bytes(number, size) for number in (reading.mask, reading.seen))
        footprint = mask.nonzero()[0]
        rows.append(
            (key, footprint.astype("<u2").tobytes(), seen[footprint].tobytes(), reading.packed)
        )
    return rows


def readings_from_data(rows: Any) -> Readings:
    readings = {}
    for key, indices, values, packed in rows:
        footprint = np.frombuffer(indices, "<u2")
        mask, seen = np.zeros((2, int(footprint[-1]) + 1 if indices else 0), np.uint8)
        mask[footprint], seen[footprint] = 0xFF, np.frombuffer(values, np.uint8)
        readings[key] = Reading(_number(mask), _number(seen), packed)
    return readings


def _bytes(number: int, size: int) -> Any:
    return np.frombuffer(number.to_bytes(size, "little"), np.uint8)


def _number(facts: Any) -> int:
    return int.from_bytes(facts.tobytes(), "little")
