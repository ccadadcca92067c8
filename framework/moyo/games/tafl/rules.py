"""The rules of one game of the tafl family, as data. The defaults are those of a rules string."""

import functools
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from moyo.games.tafl.notation import PIECE_OF
from moyo.games.tafl.squares import (
    ATTACKERS_FORTRESS,
    COMMANDER,
    CORNER,
    DEFENDERS_FORTRESS,
    GUARD,
    KIND,
    KING,
    KNIGHT,
    MERCENARY,
    OPEN,
    SIDE,
    THRONE,
    square_at,
)

if TYPE_CHECKING:
    from moyo.games.tafl.tables import Tables

UNLIMITED = -1  # as a speed


def pieces(letters: str) -> frozenset[int]:
    return frozenset(PIECE_OF[letter] for letter in letters)


NO_PIECES, KING_ALONE = pieces(""), pieces("K")
ATTACKING, DEFENDING = pieces("tcnkm"), pieces("TCNKM")
EVERYONE = ATTACKING | DEFENDING


class Escape(IntEnum):
    CORNER = 0
    EDGE = 1


class Repetition(IntEnum):
    """What the third occurrence of a position means."""

    DRAW = 0
    IGNORED = 1
    MAKER_WINS = 2
    MAKER_LOSES = 3


class Arms(IntEnum):
    """The king's part in captures."""

    ARMED = 0
    UNARMED = 1
    ANVIL = 2  # only as the piece that stands
    HAMMER = 3  # only as the piece that moves


class Strength(IntEnum):
    """What it takes to capture the king."""

    STRONG = 0  # four sides
    WEAK = 1  # two
    STRONG_AT_THRONE = 2  # four on or beside the throne, and two elsewhere
    MIDDLEWEIGHT = 3  # every side that is on the board


class Jump(IntEnum):
    NONE = 0
    PLAIN = 1
    CAPTURING = 2
    RESTRICTED = 3  # from or to the throne, a corner or its own side's fortress


class Shieldwall(IntEnum):
    NONE = 0
    WEAK = 1
    STRONG = 2  # a corner may close an end


class Berserk(IntEnum):
    """How a piece goes on after a capture."""

    NONE = 0
    CAPTURES = 1
    MOVES = 2


class Zone(NamedTuple):
    """The special squares of one kind, and the pieces that each of their rules applies to."""

    squares: frozenset[int] | None  # None for the usual ones
    hostile_to: frozenset[int]  # while it is empty
    may_pass: frozenset[int]
    may_stop: frozenset[int]
    may_enter: frozenset[int] = EVERYONE  # from outside


CORNERS = Zone(None, EVERYONE, KING_ALONE, KING_ALONE)
CENTRE = Zone(None, EVERYONE, EVERYONE, KING_ALONE)
CAMPS = Zone(frozenset(), DEFENDING, EVERYONE, EVERYONE)
KEEP = Zone(frozenset(), ATTACKING, DEFENDING, DEFENDING)


@dataclass(frozen=True)
class Rules:
    size: int
    start: bytes  # the piece on each square
    name: str = ""
    escape: Escape = Escape.CORNER
    encirclement: bool = True
    attackers_first: bool = True
    repetition: Repetition = Repetition.DRAW
    defenders_must_vary: bool = False  # they lose by repetition, whatever `repetition` says
    king_arms: Arms = Arms.ARMED
    king_strength: Strength = Strength.STRONG
    king_jump: Jump = Jump.NONE
    knight_jump: Jump = Jump.CAPTURING
    commander_jump: Jump = Jump.PLAIN
    mercenary_jump: Jump = Jump.NONE
    guard_jump: Jump = Jump.NONE
    speeds: tuple[int, ...] = (UNLIMITED,) * len(PIECE_OF)  # in the order of PIECE_OF
    corners: Zone = CORNERS
    throne: Zone = CENTRE
    occupied_throne_hostile_to: frozenset[int] = ATTACKING
    attackers_fortress: Zone = CAMPS
    defenders_fortress: Zone = KEEP
    shieldwall: Shieldwall = Shieldwall.NONE
    shieldwall_needs_flank: bool = True
    edge_forts: bool = False
    linnaean: bool = False
    berserk: Berserk = Berserk.NONE

    @property
    def zones(self) -> dict[int, Zone]:
        return {
            CORNER: self.corners,
            THRONE: self.throne,
            ATTACKERS_FORTRESS: self.attackers_fortress,
            DEFENDERS_FORTRESS: self.defenders_fortress,
        }

    @functools.cached_property
    def special_squares(self) -> dict[int, int]:
        """The zone of each square that has one. A square in two lists belongs to the first."""
        ends, middle = (0, self.size - 1), (self.size - 1) // 2
        usual = {
            CORNER: [square_at(file, rank) for file in ends for rank in ends],
            THRONE: [square_at(middle, middle)],
        }
        return {
            square: number
            for number, zone in reversed(self.zones.items())
            for square in (usual[number] if zone.squares is None else zone.squares)
        }

    def zone_of(self, square: int) -> int:
        return self.special_squares.get(square, OPEN)

    @functools.cached_property
    def cast(self) -> frozenset[int]:
        """The pieces that a game from the start can have on its board."""
        present = frozenset(self.start).intersection(PIECE_OF.values())
        return present | {piece ^ SIDE for piece in present if piece & KIND == MERCENARY}

    def speed_of(self, piece: int) -> int:
        return self.speeds[list(PIECE_OF.values()).index(piece)]

    def jump_of(self, piece: int) -> Jump:
        return {
            KING: self.king_jump,
            KNIGHT: self.knight_jump,
            COMMANDER: self.commander_jump,
            MERCENARY: self.mercenary_jump,
            GUARD: self.guard_jump,
        }.get(piece & KIND, Jump.NONE)

    @functools.cached_property
    def tables(self) -> "Tables":
        """These rules as kernels read them."""
        from moyo.games.tafl.tables import tabulate

        return tabulate(self)
