"""How much of the board a race is read on."""

from collections.abc import Iterator
from typing import NamedTuple

from moyo.games.go import BLACK, WHITE
from moyo_helpers.go.board_patches.graph import AIR, WALLS
from moyo_helpers.go.board_patches.patch import Patch, cut_out
from moyo_helpers.go.board_patches.stones import Stones
from moyo_helpers.go.point_sets.sets import flood, near

_FEW_LIBERTIES = 4  # a chain next to the race with more is taken to be safe
_KIN_LIBERTIES = 9  # and so is a friend of either side with more than this
_RINGS = 3  # of empty points around the liberties
_LARGEST_NAKADE, _LARGEST_EYE = 6, 9  # stones, and points
_FIRST_WHOLE = 1 << WALLS.bit_length()


class Course(NamedTuple):
    """A race on a patch."""

    patch: Patch
    first: int  # the vertex, as a set, of the chain that moves first
    second: int

    def reversed(self) -> "Course":
        return Course(self.patch, self.second, self.first)

    def alone(self) -> "Course":
        """The first chain's fight for two eyes, if the second could not be captured."""
        links = list(self.patch.near)
        links[self.second.bit_length() - 1] |= AIR
        return Course(self.patch._replace(near=tuple(links)), self.first, self.sides[1] & WALLS)

    @property
    def sides(self) -> tuple[int, int]:
        """The stones of the side that moves first, and the other's."""
        black, white = self.patch.black, self.patch.white
        return (black, white) if black & self.first else (white, black)

    @property
    def ko(self) -> int:
        """Where the side that moves first may not retake."""
        ko = self.patch.ko
        return 0 if not ko or self.patch.neighbours(ko) & self.sides[0] else ko

    @property
    def is_nakade(self) -> bool:
        return (self.first | self.second) & WALLS != 0


def course_of(stones: Stones, one: int, other: int, ko: int, rings: int = _RINGS) -> Course | None:
    """The widest that fits around two chains. None if their liberties alone are too many.

    Capturing a few stones inside one's own eye decides nothing. Their side's walls run the race
    in their place, and are beaten only by making two eyes.
    """
    if _is_nakade(stones, one, other):
        course = course_of(stones, other, one, ko, rings)
        return course and course.reversed()
    chains: tuple[int, ...]
    if _is_nakade(stones, other, one):
        chains, second = (one,), 1 << (BLACK if other & stones.black else WHITE)
    else:
        chains, second = (one, other), _FIRST_WHOLE << 1
    for room in reversed(list(_rooms(stones, chains, rings))):
        if patch := cut_out(stones, room, chains, ko):
            return Course(patch, _FIRST_WHOLE, second)
    return None


def sealed_course(stones: Stones, one: int, other: int, ko: int, alive: int) -> Course | None:
    """The exact game, if stones that are unconditionally `alive` close it off and it fits."""
    area = flood(one | other, sum(stones) & ~alive)
    patch = cut_out(stones, area & stones.empty, (one, other), ko)
    if (
        not patch
        or alive & area
        or (area & ~(one | other)).bit_count() != patch.playable.bit_count()
    ):
        return None
    return Course(patch, _FIRST_WHOLE, _FIRST_WHOLE << 1)


def with_kin(stones: Stones, chain: int) -> int:
    """A chain and the friends that share liberties with it or with each other, if not safe."""
    colour, seen, fresh = stones.side_of(chain), chain, chain
    while fresh:
        friends = stones.chains_in(near(stones.liberties(fresh)) & colour & ~seen)
        seen |= sum(friends)
        fresh = sum(
            each for each in friends if stones.liberties(each).bit_count() <= _KIN_LIBERTIES
        )
        chain |= fresh
    return chain


def _is_nakade(stones: Stones, chain: int, host: int) -> bool:
    if chain.bit_count() > min(_LARGEST_NAKADE, host.bit_count() - 1):
        return False
    eye = flood(chain, stones.empty | stones.side_of(chain))
    walls = near(eye) & stones.side_of(host)
    return eye.bit_count() <= _LARGEST_EYE and not walls & ~with_kin(stones, host)


def _rooms(stones: Stones, chains: tuple[int, ...], rings: int) -> Iterator[int]:
    racing = sum(chains)
    room = stones.liberties(racing)
    yield room
    for chain in chains:
        room |= stones.liberties(with_kin(stones, chain))
    yield room
    for ring in range(rings):
        for liberties in map(stones.liberties, stones.chains_in(near(room if ring else racing))):
            if liberties.bit_count() <= _FEW_LIBERTIES - ring:
                room |= liberties
        yield room
        room |= near(room) & stones.empty
        yield room
