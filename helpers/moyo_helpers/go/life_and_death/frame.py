"""A group's fight, cut out of the board so that it can be read by itself.

The zone is the group, the empty points a few steps from it, and the weak chains of both sides
there. Around the zone runs a ring of points on which nobody plays. It keeps the attacker's strong
stones and the defender's secure ones. Its other points are exits where they lead to the open, and
are otherwise assumed to be the attacker's. A reading sees nothing but the frame, so it stands for
as long as the frame stays the same.

An answer that rests on exits or assumed stones is an estimate. It becomes a proof if it also holds
when the whole ring is given to the loser: see `Frame.sealed` and `Frame.opened`.
"""

from typing import NamedTuple, Self

import numpy as np

from moyo.errors import MoyoError
from moyo.games.base import opponent
from moyo.games.go import BLACK, WHITE, Board
from moyo.games.go.points import POINTS, STRIDE
from moyo_helpers.go.life_and_death.layout import Layout, layout_of
from moyo_helpers.go.life_and_death.rules import SETS, Table
from moyo_helpers.go.point_sets.sets import (
    WORDS,
    Points,
    diagonal,
    flood,
    near,
    packed,
    parts,
    set_of,
    unpacked,
    widened,
)

RADIUS = 3  # steps from the group; along the side it is one more
_EVERYWHERE = (1 << POINTS) - 1
_BELOW_THE_TOP = _EVERYWHERE >> STRIDE  # a grid looks at the neighbours of each liberty
_WEAK = 3  # liberties, of an attacker's chain that the group may hope to capture
_WEAK_IN_A_RACE = 5  # the same, if the chain has no room to live
_FIRM = 3  # outside liberties, of a wall that a proof may rest on
_POCKET = 6  # points: a dead end that is no larger joins the zone
_OPEN_SPACE = 6  # points far from the attacker, that an exit must lead to


class Frame(NamedTuple):
    zone: Points
    key: Points  # the group's stones
    exits: Points
    edge: Points
    own: Points  # the defender's stones
    foe: Points
    ko: Points
    assumed: Points  # the attacker's stones that are not on the board
    shaky: Points  # points of the ring that are taken to be safe, though they may not be

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        return cls(*unpacked(content))

    def __bytes__(self) -> bytes:
        return packed(self)

    def table(self) -> Table:
        """As kernels take it."""
        return np.frombuffer(packed(self[:SETS]), np.uint64).reshape(SETS, WORDS)

    @property
    def empty(self) -> Points:
        return self.zone & ~(self.own | self.foe)

    @property
    def ways_out(self) -> Points:
        return self.exits | (self.own & ~self.zone)

    def sealed(self) -> "Frame":
        """With every way out blocked. A group that lives here lives on the board."""
        own, foe = self.own & self.zone, self.foe | self.ways_out
        return self._replace(
            exits=0, own=own, foe=foe, assumed=self.assumed | self.ways_out
        ).aired()

    def opened(self) -> "Frame":
        """With friends wherever the ring is in doubt. A group that dies here dies on the board,
        unless something is `shaky`."""
        own, foe = self.own | self.exits | self.assumed, self.foe & ~self.assumed
        return self._replace(exits=0, own=own, foe=foe, assumed=0).aired()

    def aired(self) -> "Frame":
        """A chain of the ring needs a liberty beyond it. One that has none joins the zone."""
        air = near(self.air)
        shut_in = sum(stones & ~self.zone & ~flood(air, stones) for stones in (self.own, self.foe))
        if not shut_in:
            return self
        zone = self.zone | shut_in
        breath = near(self.empty) | air
        own, foe = (flood(breath, stones) for stones in (self.own, self.foe))
        return self._replace(zone=zone, own=own, foe=foe, shaky=self.shaky | shut_in)

    @property
    def air(self) -> Points:
        """The liberties that nobody can fill, which may lie off the board."""
        return _BELOW_THE_TOP & ~(self.zone | self.own | self.foe | (self.edge & near(self.zone)))


def frame_of(board: Board, stones: tuple[int, ...], radius: int = RADIUS) -> Frame:
    """The fight over these stones, which are all of one colour."""
    on_board = all(stone in board for stone in stones)
    if not on_board or {board[stone] for stone in stones} not in ({BLACK}, {WHITE}):
        raise MoyoError("a group is one or more stones of the same colour")
    ko = 1 << board.ko if board.ko else 0
    return frame_in(layout_of(board.stones), board[stones[0]], set_of(stones), ko, radius)


def frame_in(layout: Layout, colour: int, key: Points, ko: Points, radius: int) -> Frame:
    attacker = opponent(colour)
    own, foe = layout.stones[colour], layout.stones[attacker]
    key = flood(key, own)
    around = key
    for _ in range(radius + 3):
        around |= near(around)
    havens = layout.secure(colour, around, without=key)
    havens &= ~layout.short_of_liberties(colour, 1)
    secure = layout.secure(attacker, around)
    weak = layout.short_of_liberties(attacker, _WEAK)
    weak |= layout.short_of_liberties(attacker, _WEAK_IN_A_RACE) & ~secure
    zone = _zone(layout, key, own & ~havens, weak, radius)

    shaky = 0
    for stones, liberties in layout.chains[attacker]:
        if near(stones) & zone and not stones & zone:
            outside = liberties & ~zone
            eyes = outside & ~near(layout.points & ~foe)
            if not outside:
                zone |= stones
            elif not stones & secure or outside.bit_count() + eyes.bit_count() < _FIRM:
                shaky |= stones
    ring = near(zone) & ~zone & ~layout.edge
    window = zone | ring | diagonal(zone)
    beyond = _EVERYWHERE & ~zone
    shaky |= beyond & ~_reaching(layout.edge, beyond)  # a group could live by going right round it
    doubtful = ring & ~foe & ~havens
    exits = doubtful & _open_points(layout, zone, layout.lively[attacker], havens)
    assumed = doubtful & ~exits
    own, foe = (own & zone) | (havens & ring), (foe & window) | assumed
    return Frame(
        zone, key, exits, layout.edge, own, foe, ko & zone, assumed, shaky & window
    ).aired()


def _zone(layout: Layout, key: Points, friends: Points, weak: Points, radius: int) -> Points:
    empty, zone = layout.empty, key
    weak = flood(near(widened(key, empty)) | diagonal(key), weak)
    for steps_left in range(radius - 1, -1, -1):
        zone = widened(zone, empty)
        if steps_left:
            zone |= flood(near(zone), friends)
        if steps_left == 1:
            zone |= weak
    side = near(layout.edge) | near(near(layout.edge))
    zone |= near(zone & side) & side & empty & near(near(near(near(key))))
    zone |= flood(near(weak), friends)
    zone |= near(zone & ~empty) & empty
    for pocket in parts((empty | friends) & ~zone, near(zone)):
        zone |= pocket * (pocket.bit_count() <= _POCKET)
    return zone


def _open_points(layout: Layout, zone: Points, foe: Points, havens: Points) -> Points:
    """The points outside the zone from which a group is as good as safe."""
    free = layout.points & ~foe
    pressed = widened(foe, free)
    watched = widened(pressed, free)
    far = parts(free & ~watched & ~zone, near(near(zone)))
    space = sum(part for part in far if part.bit_count() >= _OPEN_SPACE)
    low = (near(layout.edge) | near(near(layout.edge))) & widened(watched, free)
    return (widened(space, free & ~pressed) & ~low) | widened(havens, free & ~pressed)


def _reaching(seed: Points, within: Points) -> Points:
    """A flood that also goes along diagonals."""
    while (wider := (seed | near(seed) | diagonal(seed)) & within) != seed:
        seed = wider
    return seed
