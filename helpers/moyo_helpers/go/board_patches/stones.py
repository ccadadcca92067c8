"""A whole board as sets of points, in plain Python."""

from typing import NamedTuple, Self

from moyo.games.go import EDGE, Board
from moyo_helpers.go.point_sets.sets import chains_of, near

_DIGITS = [bytes(b"01"[value == colour] for value in range(256)) for colour in range(EDGE + 1)]


def by_colour(stones: bytes) -> list[int]:
    """The points that are empty, black, white and beyond the edge."""
    return [int(stones.translate(digits)[::-1], 2) for digits in _DIGITS]


class Stones(NamedTuple):
    """A colour indexes it."""

    empty: int
    black: int
    white: int

    @classmethod
    def of(cls, board: Board) -> Self:
        return cls(*by_colour(board.stones)[:EDGE])

    def chains_in(self, points: int) -> list[int]:
        """The chains with a stone on any of these points."""
        return [chain for chain in chains_of(self.black) + chains_of(self.white) if chain & points]

    def side_of(self, chain: int) -> int:
        """All the stones of this chain's colour."""
        return self.black if chain & self.black else self.white

    def liberties(self, chain: int) -> int:
        return near(chain) & self.empty
