"""The opening book: tournament moves, each valued by search. `moyo train book` makes it.

Of a position's eight images it holds the least, so it knows every symmetry and transposition.
"""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from moyo.arrays import read_arrays
from moyo.errors import MoyoError
from moyo.games.base import Point
from moyo.games.othello import Board, BookMove
from moyo.games.othello.bitboards import INVERSE, SQUARES, SYMMETRIES, Bitboard, transformed
from moyo.kernels.bits import bit, lowest

SHIPPED = Path(__file__).with_name("book.npz")
# A row for each move. `best` is the position's value, which a move outside the book may give.
COLUMNS = {
    "mover": np.int64,
    "other": np.int64,
    "move": np.uint8,
    "games": np.uint32,
    "reached": np.uint32,
    "score": np.float16,
    "best": np.float16,
}
_WHAT = "an opening book of Othello"

Key = tuple[Bitboard, Bitboard]


def least_image(mover: Bitboard, other: Bitboard) -> tuple[Key, list[int]]:
    """With the symmetries that give it."""
    images = [(transformed(mover, way), transformed(other, way)) for way in range(SYMMETRIES)]
    least = min(images)
    return least, [way for way, image in enumerate(images) if image == least]


def image_of(square: int, way: int) -> Point:
    return Point(lowest(transformed(bit(square), way)))


class Page(NamedTuple):
    """What the book has for one position."""

    # The most played first. Mirror images each count all the games.
    moves: tuple[BookMove, ...] = ()
    games: int = 0  # that went on from here
    best: float = 0.0
    is_symmetric: bool = False


class Book:
    def __init__(self, path: Path) -> None:
        stored = read_arrays(path, _WHAT)
        try:
            self._rows = np.rec.fromarrays([stored[name] for name in COLUMNS], [*COLUMNS.items()])
        except (ValueError, KeyError, TypeError) as error:
            raise MoyoError(f"{path} is not {_WHAT}: {error}") from error
        self._movers = np.ascontiguousarray(self._rows["mover"])

    def page(self, board: Board) -> Page:
        (mover, other), ways = least_image(board.mover, board.other)
        rows = self._rows[self._movers == mover]
        rows = rows[(rows["other"] == other) & (rows["move"] < SQUARES)].tolist()
        moves = {
            BookMove(image_of(move, INVERSE[way]), games, round(score, 2))
            for _, _, move, games, _, score, _ in rows
            for way in ways
        }
        legal = sorted((each for each in moves if board.flips(each.move)), key=_most_played)
        if not legal:
            return Page()
        *_, reached, _, best = rows[0]
        return Page(tuple(legal), reached, round(best, 2), len(ways) > 1)


def _most_played(move: BookMove) -> tuple[int, int]:
    return -move.games, move.move


def open_book(path: Path) -> Book:
    return _opened(path, path.stat().st_mtime_ns if path.is_file() else 0)


@functools.lru_cache(maxsize=4)
def _opened(path: Path, changed: int) -> Book:
    return Book(path)
