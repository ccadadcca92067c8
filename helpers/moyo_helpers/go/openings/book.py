"""A book of positions, each under one key whatever its symmetry, colours and order of moves."""

import functools
import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.arrays import read_arrays, write_arrays
from moyo.errors import MoyoError
from moyo.games.base import Point
from moyo.games.go.points import PASS, POINTS, point_at

Kind = Literal["joseki", "fuseki"]
Stones = tuple[int, ...]
Symmetry = tuple[Point, ...]  # by point: its image. Points off the board go to PASS.

LONGEST_LEAD = 12  # moves before a ladder
_CODE_BYTES = 6  # so that a board's worth of codes adds up within 64 bits
_ARRAYS = ("keys", "figures", "first_move", "moves", "ladders")


class Ladder(NamedTuple):
    """A ladder that a move depends on."""

    lead: tuple[int, ...]  # the move, and those after it until the chase begins
    stone: int  # of the chain that is chased


class BookMove(NamedTuple):
    move: int
    games: int = 0  # 0 if the book does not count games
    ladders: tuple[Ladder, ...] = ()

    def turned(self, symmetry: Sequence[int]) -> "BookMove":
        ladders = tuple(
            Ladder(tuple(symmetry[move] for move in lead), symmetry[stone])
            for lead, stone in self.ladders
        )
        return BookMove(symmetry[self.move], self.games, ladders)


class Entry(NamedTuple):
    """What is known of a position, for the side to move. The counts are 0 if there are none."""

    moves: tuple[BookMove, ...]  # the most usual first
    games: int = 0  # in which this side played next here
    asked: int = 0  # games in which the opponent had just made the position
    tenukis: int = 0  # those of them in which this side then played elsewhere
    later: int = 0  # how often this side came back to the position
    turns: int = 0  # on which it might have come back
    allows_tenuki: bool = False


Book = Callable[[int], Entry | None]  # by key


class Keys:
    """The keys of positions that are alike under some symmetries."""

    def __init__(self, symmetries: Sequence[Symmetry], salt: int = 0) -> None:
        self.symmetries, self.salt = symmetries, salt
        # By symmetry, owner (the side to move first) and point. A key is a sum of these.
        self.codes = [
            [[codes[image] for image in symmetry] for codes in _codes()] for symmetry in symmetries
        ]
        self._inverses = [_inverse(symmetry) for symmetry in symmetries]

    def of(self, own: Stones, theirs: Stones) -> tuple[int, list[int]]:
        """The key, and the numbers of the symmetries that turn the position as it is stored."""
        sums = [
            sum(map(ours.__getitem__, own)) + sum(map(others.__getitem__, theirs))
            for ours, others in self.codes
        ]
        least = min(sums)
        return least + self.salt, [number for number, each in enumerate(sums) if each == least]

    def stored(self, move: int, turns: Iterable[int]) -> int:
        """A move as it is stored, the same for all its images in a symmetrical position."""
        return min(self.symmetries[turn][move] for turn in turns)

    def look_up(self, book: Book, own: Stones, theirs: Stones) -> Entry | None:
        """With every image of each move."""
        key, turns = self.of(own, theirs)
        if (entry := book(key)) is None:
            return None
        images = (known.turned(self._inverses[turn]) for known in entry.moves for turn in turns)
        return entry._replace(moves=tuple({image.move: image for image in images}.values()))


@functools.cache
def reflection(width: int, height: int, across: bool, up: bool, diagonal: bool = False) -> Symmetry:
    images = [PASS] * POINTS
    for row in range(height):
        for column in range(width):
            x, y = width - 1 - column if across else column, height - 1 - row if up else row
            images[point_at(column, row)] = point_at(y, x) if diagonal else point_at(x, y)
    return tuple(images)


def save_book(path: Path, kind: Kind, entries: Mapping[int, Entry]) -> None:
    keys = sorted(entries)
    moves = [known for key in keys for known in entries[key].moves]
    ladders = [
        (number, stone, *lead, *[PASS] * (LONGEST_LEAD - len(lead)))
        for number, known in enumerate(moves)
        for lead, stone in known.ladders
    ]
    arrays = {
        "kind": kind,
        "keys": np.array(keys, np.int64),
        "figures": _columns([entries[key][1:] for key in keys], len(Entry._fields) - 1),
        "first_move": np.cumsum([0, *(len(entries[key].moves) for key in keys)], dtype=np.int32),
        "moves": _columns([known[:2] for known in moves], 2),
        "ladders": _columns(ladders, 2 + LONGEST_LEAD),
    }
    write_arrays(path, arrays)


def load_book(path: Path, kind: Kind) -> Book:
    stored = read_arrays(path, "an opening book")
    try:
        if (found := str(stored["kind"])) != kind:
            raise ValueError(f"it holds {found[:20]}, not {kind}")
        keys, figures, first_move, moves, ladder_columns = (stored[name] for name in _ARRAYS)
        if not _are_sound(keys, figures, first_move, moves, ladder_columns):
            raise ValueError("its tables do not match")
        ladders: dict[int, tuple[Ladder, ...]] = {}
        for number, stone, *lead in ladder_columns.T.tolist():
            ladders[number] = (*ladders.get(number, ()), Ladder(tuple(filter(None, lead)), stone))
    except (ValueError, KeyError) as error:
        raise MoyoError(f"{path} is not an opening book: {error}") from error

    def find(key: int) -> Entry | None:
        at = keys.searchsorted(key)
        if at == len(keys) or keys[at] != key:
            return None
        first, end = first_move[at : at + 2].tolist()
        found = enumerate(moves[:, first:end].T.tolist(), first)
        known = (BookMove(move, games, ladders.get(number, ())) for number, (move, games) in found)
        return Entry(tuple(known), *figures[:, at].tolist())

    return find


def _are_sound(*tables: NDArray[np.integer]) -> bool:
    keys, figures, first_move, moves, ladders = tables
    return (
        [table.ndim for table in tables] == [1, 2, 1, 2, 2]
        and all(table.dtype.kind == "i" and table.min(initial=0) >= 0 for table in tables)
        and figures.shape == (len(Entry._fields) - 1, len(keys))
        and (len(first_move), len(moves), len(ladders)) == (len(keys) + 1, 2, 2 + LONGEST_LEAD)
        and bool((moves[0] < POINTS).all() and (ladders[1:] < POINTS).all())
    )


def _columns(rows: Sequence[Sequence[int]], width: int) -> NDArray[np.int32]:
    """Like numbers side by side compress better."""
    return np.ascontiguousarray(np.array(rows, np.int32).reshape(-1, width).T)


@functools.cache
def _codes() -> list[list[int]]:
    def code(owner: int, point: int) -> int:
        digest = hashlib.blake2b(f"{owner} {point}".encode(), digest_size=_CODE_BYTES).digest()
        return int.from_bytes(digest) * (point != PASS)

    return [[code(owner, point) for point in range(POINTS)] for owner in range(2)]


def _inverse(symmetry: Symmetry) -> Symmetry:
    origins = {image: Point(point) for point, image in enumerate(symmetry) if image != PASS}
    return tuple(origins.get(Point(image), PASS) for image in range(POINTS))
