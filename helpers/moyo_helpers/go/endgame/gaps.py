"""Finding the boundaries: the gaps between the two sides' living stones."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.go import BLACK, PASS, WHITE, Board
from moyo_helpers.go.board_patches.graph import WALLS
from moyo_helpers.go.board_patches.patch import Patch, cut_out
from moyo_helpers.go.board_patches.stones import Stones
from moyo_helpers.go.point_sets.sets import near, parts

_WIDEST_GAP = 9  # points; a longer one is not yet a boundary
_RINGS = 3  # of points behind the gap that may be played
_OWNED, _LOST = 0.4, 0.4  # ownership
_LOOSE_STONES = 4
_LARGEST_ROOM = 40  # points


class Site(NamedTuple):
    """A boundary on a patch. The rest are sets of its vertices, as in `Ground`."""

    patch: Patch
    rooted: int
    rim: int
    black_home: int
    white_home: int


class Survey:
    """The board as the endgame sees it."""

    def __init__(self, board: Board, ownership: NDArray[np.float32]) -> None:
        """`ownership` is Black's, by point."""
        self._stones = stones = Stones.of(board)
        self._ko = board.ko or PASS
        self._owned = _where(ownership > _OWNED), _where(ownership < -_OWNED)
        lost = stones.black & _where(ownership < -_LOST) | stones.white & _where(ownership > _LOST)
        self._dead = dead = sum(stones.chains_in(lost))
        alive = stones.black & self._owned[0] | stones.white & self._owned[1]
        doubtful = stones.chains_in((stones.black | stones.white) & ~(alive | dead))
        self._firm = ~sum(chain for chain in doubtful if not self._is_loose(chain, alive))
        self._space = space = stones.empty | dead
        black, white = (near(stones[colour] & ~dead) & space for colour in (BLACK, WHITE))
        self.between = black & white & stones.empty
        rescues = near(dead & stones.black) & black | near(dead & stones.white) & white
        close = black & near(white) | white & near(black)
        self._gaps = (self.between | close | rescues) & stones.empty

    def _is_loose(self, chain: int, alive: int) -> bool:
        """Whether a chain is a few stones that one move connects, and so an endgame matter."""
        liberties = self._stones.liberties(chain)
        friends = near(liberties) & alive & self._stones.side_of(chain) & ~chain
        return chain.bit_count() <= _LOOSE_STONES and liberties.bit_count() <= 2 and friends != 0

    def gaps(self) -> Iterator[int]:
        return (gap for gap in parts(self._gaps) if gap.bit_count() <= _WIDEST_GAP)

    def site(self, gap: int) -> Site | None:
        """None if it is too open to count, or a group's life is in question."""
        stones, space = self._stones, self._space & ~self._gaps
        room = gap
        for ring in range(_RINGS):
            room |= near(room) & space
            if ring == 0:
                for liberties in map(stones.liberties, stones.chains_in(near(room))):
                    room |= liberties if liberties.bit_count() <= 2 else 0
        rim = near(room) & space & ~room
        black, white = (rim & owned for owned in self._owned)
        room |= rim
        doubtful = near(gap) & (stones.black | stones.white) & ~self._firm
        if rim != black | white or doubtful or room.bit_count() > _LARGEST_ROOM:
            return None
        dead = stones.chains_in(near(room) & self._dead)
        room = room & stones.empty | stones.liberties(sum(dead))
        patch = cut_out(stones, room, ko=self._ko)
        if patch is None or sum(stones.chains_in(near(room) & self._dead)) != sum(dead):
            return None
        rooted = WALLS | patch.vertices((stones.black | stones.white) & ~self._dead)
        return Site(patch, rooted, *map(patch.vertices, (rim, black, white)))


def _where(by_point: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(by_point, bitorder="little").tobytes(), "little")
