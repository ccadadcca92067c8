"""Sets of points as Python integers, with a bit for each point."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point
from moyo.games.go import BLACK, EMPTY, WHITE, Board
from moyo.games.go.points import STRIDE


def set_of(points: Iterable[int]) -> int:
    return sum(1 << point for point in points)


def marked(by_point: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(by_point, bitorder="little").tobytes(), "little")


def members(points: int) -> Iterator[Point]:
    """The lowest first."""
    while points:
        lowest = points & -points
        points ^= lowest
        yield Point(lowest.bit_length() - 1)


def around(points: int) -> int:
    """The points next to any of these, on the board or off it."""
    return points << 1 | points >> 1 | points << STRIDE | points >> STRIDE


def grown(points: int, within: int) -> int:
    """These points, and all that they reach through `within`."""
    while fresh := around(points) & within & ~points:
        points |= fresh
    return points


def parts(points: int) -> Iterator[int]:
    """Each connected part, the lowest first."""
    while points:
        part = grown(points & -points, points)
        points ^= part
        yield part


class Stones(NamedTuple):
    """A board as sets. A colour indexes it."""

    empty: int
    black: int
    white: int

    @classmethod
    def of(cls, board: Board) -> Self:
        colours = np.frombuffer(board.stones, np.uint8)
        return cls(*(marked(colours == colour) for colour in (EMPTY, BLACK, WHITE)))

    def chains_in(self, points: int) -> Iterator[int]:
        """The chains with a stone on any of these points."""
        for colour in (self.black, self.white):
            left = points & colour
            while left:
                chain = grown(left & -left, colour)
                left &= ~chain
                yield chain

    def side_of(self, chain: int) -> int:
        """All the stones of this chain's colour."""
        return self.black if chain & self.black else self.white

    def liberties(self, chain: int) -> int:
        return around(chain) & self.empty
