"""A board as sets of points, and a quick view of which stones have room to live."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from moyo.games.base import opponent
from moyo.games.go.points import BLACK, EDGE, EMPTY, STRIDE, WHITE
from moyo_helpers.go.board_patches.stones import by_colour
from moyo_helpers.go.life_and_death.rules import spoiled
from moyo_helpers.go.point_sets.sets import (
    Points,
    chains_of,
    diagonal,
    flood,
    near,
    parts,
    widened,
)

ROOM_TO_LIVE = 12  # points
_ROOM_TO_MATTER = 3  # a small cluster with less is taken to be dead, and to spoil nobody's room
_SMALL = 6  # stones


class Chain(NamedTuple):
    stones: Points
    liberties: Points


class Layout:
    """Ask `layout_of` for one, since it remembers what it has worked out."""

    def __init__(self, stones: bytes) -> None:
        sets = by_colour(stones)
        self.empty, self.edge = sets[EMPTY], sets[EDGE]
        self.stones = {BLACK: sets[BLACK], WHITE: sets[WHITE]}
        self.points = sets[EMPTY] | sets[BLACK] | sets[WHITE]
        self.chains = {
            colour: [Chain(chain, near(chain) & self.empty) for chain in chains_of(own)]
            for colour, own in self.stones.items()
        }
        self._short: dict[tuple[int, int], Points] = {}
        self._calm: dict[tuple[Points, Points], tuple[Points, Points]] = {}

    def short_of_liberties(self, colour: int, most: int) -> Points:
        if (colour, most) not in self._short:
            short = (stones for stones, free in self.chains[colour] if free.bit_count() <= most)
            self._short[colour, most] = sum(short)
        return self._short[colour, most]

    @functools.cached_property
    def lively(self) -> dict[int, Points]:
        """By colour: the stones that are not plainly lost."""
        found = {}
        for colour, own in self.stones.items():
            foe = self.stones[opponent(colour)] & ~self.short_of_liberties(opponent(colour), 1)
            lost = self.short_of_liberties(colour, 1)
            for cluster in self.clusters(own, foe):
                if cluster.bit_count() <= _SMALL:
                    cramped = self.room(cluster, own, foe).bit_count() < _ROOM_TO_MATTER
                    lost |= cluster * cramped
            found[colour] = own & ~lost
        return found

    def clusters(self, own: Points, foe: Points, touching: Points = -1) -> Iterator[Points]:
        """Stones that hang together: by diagonals, bamboo joints, and jumps that nothing peeps."""
        links = self.empty & near(own) & ~near(foe)
        for step in (STRIDE - 1, STRIDE + 1):
            sideways = step - STRIDE
            lower = own & own >> step
            corners = self.empty >> STRIDE & (self.empty >> 1 if sideways > 0 else self.empty << 1)
            links |= (lower & corners) << STRIDE
        for across, along in ((1, STRIDE), (STRIDE, 1)):
            between = self.empty & own << across & own >> across
            links |= between & between << along
        return (part & own for part in parts(own | links, own & touching))

    def room(self, cluster: Points, own: Points, foe: Points) -> Points:
        """The points near a cluster that are more its own than the opponent's."""
        if (own, foe) not in self._calm:
            free = self.points & ~(own | foe)
            calm = free & ~near(foe) & ~spoiled(foe, self.edge)
            self._calm[own, foe] = calm, calm & ~diagonal(foe) & ~near(near(foe) & free)
        calm, remote = self._calm[own, foe]
        return widened(widened(near(cluster) & calm, calm), remote)

    def secure(self, colour: int, touching: Points, without: Points = 0) -> Points:
        """The clusters with a stone in `touching` that have room to live, or two closed eyes.

        They must owe nothing to the stones in `without`.
        """
        own, foe = self.stones[colour] & ~without, self.lively[opponent(colour)]
        free, found = self.points & ~(self.stones[colour] | foe), 0
        shared = widened(near(without) & free, free)
        exposed = flood(near(foe) | near(without), free)
        for cluster in self.clusters(own, foe, touching):
            room = self.room(cluster, own | without, foe) & ~shared
            eyes = sum(1 + (eye.bit_count() > _SMALL) for eye in parts(room & ~exposed))
            found |= cluster * (eyes > 1 or room.bit_count() >= ROOM_TO_LIVE)
        return found


@functools.lru_cache(maxsize=4)
def layout_of(stones: bytes) -> Layout:
    """From `Board.stones`."""
    return Layout(stones)
