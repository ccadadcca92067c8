"""A whole board as sets of points, in plain Python."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from moyo.games.go import BLACK, EMPTY, WHITE, Board
from moyo_helpers.go.life_and_death.sets import chains_of, near


def marked(by_point: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(by_point, bitorder="little").tobytes(), "little")


class Stones(NamedTuple):
    """A colour indexes it."""

    empty: int
    black: int
    white: int

    @classmethod
    def of(cls, board: Board) -> Self:
        colours = np.frombuffer(board.stones, np.uint8)
        return cls(*(marked(colours == colour) for colour in (EMPTY, BLACK, WHITE)))

    def chains_in(self, points: int) -> list[int]:
        """The chains with a stone on any of these points."""
        return [chain for chain in chains_of(self.black) + chains_of(self.white) if chain & points]

    def side_of(self, chain: int) -> int:
        """All the stones of this chain's colour."""
        return self.black if chain & self.black else self.white

    def liberties(self, chain: int) -> int:
        return near(chain) & self.empty
