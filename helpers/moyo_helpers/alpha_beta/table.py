"""The transposition table, which threads share without locks.

An entry is two words: its data, and the position's key xor the data. A half-written one so matches
no key. Four entries make a bucket, which is one cache line.
"""

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.effort import Effort
from moyo.kernels import kernel
from moyo.kernels.bits import prefetch
from moyo_helpers.alpha_beta.game import INFINITY, MOVE_BITS, NO_MOVE, PROVEN

Table = NDArray[np.int64]

ENTRY_WORDS = 2
BUCKET_WORDS = 8
BUCKET_BYTES = 64
AGES = 32
_DEPTHS = 128
_VALUES = 2**16
_DEPTH_AT, _AGE_AT, _LOWER_AT, _UPPER_AT = MOVE_BITS, MOVE_BITS + 7, 32, 48
NOTHING = NO_MOVE  # the data of a position that is not there: depth 0, which no search accepts


def new_table(size: int) -> Table:
    """An empty table of at most this many bytes."""
    words = BUCKET_WORDS << max(size // BUCKET_BYTES, 1).bit_length() - 1
    room = np.zeros(words + BUCKET_WORDS, np.int64)
    start = -room.ctypes.data % BUCKET_BYTES // room.itemsize
    return room[start : start + words]


def emptied(table: Table, nodes: int | None = None) -> Table:
    """The table cleared or, for a search of so many nodes, as much of it as that needs."""
    words = ENTRY_WORDS * nodes + BUCKET_WORDS if nodes else len(table)
    part = table[: 1 << words.bit_length()]
    part[:] = 0
    return part


class KeptTable:
    """A table that lasts from move to move."""

    def __init__(self, size: int) -> None:
        self._whole = emptied(new_table(size))  # touched now, since mapping it is slow on a clock
        self._used = 0  # words

    def under(self, effort: Effort) -> Table:
        """A fixed effort starts afresh, so that its result does not depend on earlier searches."""
        table = emptied(self._whole, effort.visits) if effort.is_fixed else self._whole
        self._used = max(self._used, len(table))
        return table

    def clear(self) -> None:
        self._whole[: self._used], self._used = 0, 0


@kernel(inline=True)
def move_in(data: int) -> int:
    return data & NO_MOVE


@kernel(inline=True)
def depth_in(data: int) -> int:
    return data >> _DEPTH_AT & _DEPTHS - 1


@kernel(inline=True)
def bounds_in(data: int, ply: int) -> tuple[int, int]:
    lower, upper = data << _UPPER_AT - _LOWER_AT >> _UPPER_AT, data >> _UPPER_AT
    return _moved(lower, -ply), _moved(upper, -ply)


@kernel(inline=True)
def _moved(value: int, plies: int) -> int:
    """The table counts the distance of a win from the position, and the search from its root."""
    if PROVEN <= abs(value) < INFINITY:
        return value + plies if value > 0 else value - plies
    return value


@kernel(inline=True)
def _bucket(table: Table, key: int) -> int:
    return key & len(table) - BUCKET_WORDS


@kernel(inline=True)
def fetch(table: Table, key: int) -> None:
    """Ahead of `look_up`."""
    prefetch(table, _bucket(table, key))


@kernel(inline=True)
def look_up(table: Table, key: int) -> int:
    first = _bucket(table, key)
    for entry in range(first, first + BUCKET_WORDS, ENTRY_WORDS):
        data: int = table[entry]
        if table[entry + 1] ^ data == key and data:
            return data
    return NOTHING


@kernel
def store(
    table: Table, key: int, age: int, ply: int, depth: int, lower: int, upper: int, move: int
) -> None:
    """In place of the same position or else of the least useful: the shallowest of the old."""
    first = _bucket(table, key)
    victim, least = first, 2 * _DEPTHS
    for entry in range(first, first + BUCKET_WORDS, ENTRY_WORDS):
        data = table[entry]
        is_fresh = data >> _AGE_AT & AGES - 1 == age
        if table[entry + 1] ^ data == key and data:
            if depth_in(data) > depth and is_fresh:
                return
            known_lower, known_upper = bounds_in(data, ply)
            if depth_in(data) == depth and known_lower <= upper and lower <= known_upper:
                lower, upper = max(lower, known_lower), min(upper, known_upper)
            victim = entry
            break
        worth = depth_in(data) + _DEPTHS * is_fresh
        if worth < least:
            victim, least = entry, worth
    data = move | depth << _DEPTH_AT | age << _AGE_AT
    data |= (_moved(lower, ply) & _VALUES - 1) << _LOWER_AT | _moved(upper, ply) << _UPPER_AT
    table[victim], table[victim + 1] = data, key ^ data
