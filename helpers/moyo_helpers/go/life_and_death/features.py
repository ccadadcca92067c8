"""What the judge sees of a fight: liberties, eye spaces, escape routes and local shapes.

Each fact is the number of a row of weights. Every empty point within the group's reach has
ROWS_PER_POINT of them, and a few more describe the fight as a whole. All are the same under
rotation and reflection.
"""

import functools
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.points import POINTS, STRIDE
from moyo.kernels import kernel
from moyo_helpers.go.life_and_death.rules import (
    ATTACKER,
    DEFENDER,
    EDGE,
    EXITS,
    KEY,
    ZONE,
    Table,
    eye_points,
    heart_of,
    roots,
)
from moyo_helpers.go.point_sets.sets import (
    PLANES,
    WORDS,
    Points,
    count,
    diagonal,
    first,
    flood,
    lay_planes,
    load,
    lowest,
    near,
    near_twice,
    nothing,
    only,
    planes_at,
    some,
    store,
    widened,
)

MOST_THREATS = 2
CAPTURES = 2  # in `Features.playable`, where 1 is any other legal move
_BYTES = 6  # of planes, after the 16 that hold the 3x3 shape
_SHAPE_BITS = 16
_SHAPES = 1107  # the 3x3 shapes around an empty point that differ by more than a symmetry
_PLENTY = 6  # liberties
_LARGE = 3  # stones in a chain
_FURTHEST = 8  # steps to an exit
_MOST_SPACES = 6

# A point's rows: its shape, each byte of its planes, and each side's liberties by playing there.
ROWS_PER_POINT = _BYTES + 2
LIBERTY_ROWS = _SHAPES + 256 * _BYTES
POINT_ROWS = LIBERTY_ROWS + (_PLENTY + 1) ** 2

# The rows of the whole fight: how many values each of its facts has, and then the eye spaces.
_RANGES = (10, 10 * 5, 16, 24, 4 * 4, (_FURTHEST + 1) * 6, 5 * 3, 2 * (2 * MOST_THREATS + 1))
_STARTS = tuple(int(start) for start in np.cumsum((0, *_RANGES)))
_SPACE_ROWS = _STARTS[-1]
FIGHT_ROWS = _SPACE_ROWS + 9 * 4 * 4 * 3 * 2

# By side: the stones of its chains with one, two, three and more liberties, then their liberties.
_ATARI, _TWO, _THREE, _MORE, _OF_ATARI, _OF_TWO, _OF_THREE, _OF_MORE, _SHARED, _OF_LARGE = range(10)
_KINDS = 10


class Features:
    shapes: Annotated[NDArray[np.int16], 2**_SHAPE_BITS]  # from `shape_numbers`
    # What `describe` finds.
    points: int
    point: Annotated[NDArray[np.int16], POINTS]
    playable: Annotated[NDArray[np.uint8], POINTS]  # for the side to move, ko aside
    point_rows: Annotated[NDArray[np.int16], POINTS, ROWS_PER_POINT]
    facts: int
    fight_rows: Annotated[NDArray[np.int16], len(_RANGES) + _MOST_SPACES]
    # Its scratch space.
    chains: Annotated[NDArray[np.uint64], 2 * _KINDS, WORDS]
    joined: Annotated[NDArray[np.uint64], 2 * POINTS, WORDS]  # liberties of the chains at a point
    planes: Annotated[NDArray[np.uint64], WORDS, PLANES]


@functools.cache
def shape_numbers() -> NDArray[np.int16]:
    """By the bits of the eight points around, as `_lay_ring` gives them: the shape's row."""
    own, foe = np.divmod(np.arange(2**_SHAPE_BITS), 256)
    byte = np.arange(256)
    mirrored = np.sum([(byte >> bit & 1) << (-bit % 8) for bit in range(8)], axis=0)
    turns = [
        (each << by | each >> (8 - by)) & 255 for each in (byte, mirrored) for by in (0, 2, 4, 6)
    ]
    least = np.min([turn[own] * 256 + turn[foe] for turn in turns], axis=0)
    edges = [turn[edge] for turn in turns for edge in (0, 0b1110, 0b111110)]
    possible = np.unique(least[np.isin(own & foe, edges)])
    return np.asarray(np.searchsorted(possible, least).clip(max=_SHAPES - 1), np.int16)


@kernel
def describe(
    found: Features, frame: Table, own: Points, foe: Points, ko: Points, side: int, threats: int
) -> None:
    """`threats` are the defender's ko threats, or the attacker's if they are negative."""
    zone, key, edge, rooted = load(frame, ZONE), load(frame, KEY), load(frame, EDGE), roots(frame)
    empty = zone & ~(own | foe)
    safe, anchored = flood(rooted, own), flood(rooted, foe)
    reach = flood(key, zone & ~anchored)
    group, heart = flood(key, own), heart_of(key, own)
    _sort_chains(found, DEFENDER, own & reach & ~safe, empty)
    _sort_chains(found, ATTACKER, foe & reach, empty)
    ours, theirs = found.chains[:_KINDS], found.chains[_KINDS:]
    own_weak = load(ours, _ATARI) | load(ours, _TWO)
    foe_weak = load(theirs, _ATARI) | load(theirs, _TWO)

    # The attacker's stones that are linked to the outside, and what they leave of the eye space.
    outer, free = anchored, foe & ~load(theirs, _ATARI)
    for _ in range(2):
        outer |= flood(near((near(outer) | rooted) & empty), free)
    possible = reach & eye_points(anchored, edge) & ~own
    inner = zone & ~own & ~outer
    close = widened(near(own & ~safe) & inner, inner)
    room = possible & close & eye_points(outer, edge) & ~rooted
    closed = room & ~flood(near(inner & ~room), room)
    margin = near(room) & empty & ~room

    # Distances from the group, from a way out and from the attacker, up to three.
    passable = empty | own | load(theirs, _ATARI)
    out = safe | load(frame, EXITS)
    from_group, from_exit = _rings(group, passable), _rings(out, passable)
    from_foe, lines = _rings(outer, empty), _rings(edge, zone)
    steps, route = _escape(group, out, empty | load(theirs, _ATARI), own)

    _lay_ring(found, 0, own | edge)
    _lay_ring(found, 8, foe | edge)
    own_chains = (load(ours, _OF_ATARI), load(ours, _OF_TWO), load(ours, _OF_THREE))
    own_links = (load(ours, _SHARED), load(ours, _OF_LARGE), near(group), near(heart), near(out))
    foe_chains = (load(theirs, _OF_ATARI), load(theirs, _OF_TWO), load(theirs, _OF_THREE))
    foe_links = (load(theirs, _SHARED), load(theirs, _OF_LARGE), load(theirs, _OF_MORE))
    foe_roots = (near(anchored) | rooted, near(outer))
    eyes = (possible, room, near(room), near_twice(room), near(closed), diagonal(room))
    spoilers = (diagonal(anchored), diagonal(outer))
    lay_planes(found.planes, 16, own_chains + own_links + foe_chains + foe_links + foe_roots)
    lay_planes(found.planes, 32, eyes + spoilers + from_group + from_exit + from_foe + lines)
    jumps = _jumps(own, empty) + _jumps(foe, empty)
    weaknesses = (diagonal(group), diagonal(own_weak), diagonal(foe_weak), near(margin))
    counters = (near(flood(near(own_weak), foe_weak)), near(flood(near(foe_weak), own_weak)))
    nets = (near(own_chains[0] | own_chains[1]), near(foe_chains[0] | foe_chains[1]))
    paths = (ko, route, near(route), near_twice(possible))
    lay_planes(found.planes, 48, jumps + weaknesses + counters + nets + paths)
    _list_points(found, empty & reach, empty, side, near(out) | rooted, foe_roots[0])

    liberties, weakest = min(count(near(heart) & empty), 9), _MORE + 1
    for kind in range(_MORE, -1, -1):
        if some(near(group) & load(theirs, kind)):
            weakest = kind
    found.facts = len(_RANGES)
    spaces, sure = _list_spaces(found, room, foe, near(margin), closed)
    pieces = min(count(key & ~heart), 4) * 3 + min(count(key & ~own), 2)
    facts = (
        min(count(near(group) & empty) // 2, 9),
        liberties * 5 + weakest,
        min(count(possible), 15),
        min(count(room), 23),
        min(spaces, 3) * 4 + min(sure, 3),
        steps * 6 + min(count(route), 5),
        pieces,
        2 * (threats + MOST_THREATS) + some(ko),
    )
    for index in range(len(_RANGES)):
        found.fight_rows[index] = _STARTS[index] + facts[index]


@kernel
def _sort_chains(found: Features, side: int, stones: Points, empty: Points) -> None:
    """Sort a side's mortal chains by their liberties, and note those at each point they touch."""
    start, seen, shared, large = side * _KINDS, nothing(), nothing(), nothing()
    for kind in range(_SHARED):
        store(found.chains, start + kind, nothing())
    while some(stones):
        chain = flood(first(stones), stones)
        stones ^= chain
        liberties = near(chain) & empty
        kind = start + max(min(count(liberties) - 1, _MORE), 0)
        store(found.chains, kind, load(found.chains, kind) | chain)
        store(found.chains, kind + _OF_ATARI, load(found.chains, kind + _OF_ATARI) | liberties)
        shared |= seen & liberties
        seen |= liberties
        if kind - start <= _TWO and count(chain) >= _LARGE:
            large |= liberties
        left = liberties
        while some(left):
            place = side * POINTS + lowest(left)
            left ^= first(left)
            store(found.joined, place, load(found.joined, place) | liberties)
    store(found.chains, start + _SHARED, shared)
    store(found.chains, start + _OF_LARGE, large)


@kernel
def _rings(source: Points, within: Points) -> tuple[Points, Points]:
    """Two planes that tell apart the distances one, two, three and more."""
    one = widened(source, within)
    two = widened(one, within)
    return one ^ two ^ widened(two, within), two


@kernel
def _jumps(stones: Points, empty: Points) -> tuple[Points, Points]:
    """The points that are a one-point jump from these stones, and a knight's move."""
    across = (stones << 1 & empty) << 1 | (stones >> 1 & empty) >> 1
    along = (stones << STRIDE & empty) << STRIDE | (stones >> STRIDE & empty) >> STRIDE
    return across | along, across << STRIDE | across >> STRIDE | along << 1 | along >> 1


@kernel
def _escape(group: Points, out: Points, empty: Points, own: Points) -> tuple[int, Points]:
    """How many stones would join the group to a way out, and where the first might go."""
    steps, reached = 0, out
    while steps < _FURTHEST and some(reached):
        fresh = near(reached) & empty & ~reached
        if some(near(fresh) & group):
            return steps, fresh & near(group)
        reached |= fresh | flood(near(fresh), own)
        steps += 1 if some(fresh) else _FURTHEST
    return _FURTHEST, nothing()


@kernel
def _lay_ring(found: Features, start: int, stones: Points) -> None:
    """Eight planes: whether a stone is on each point around, in turn."""
    below, above = stones << STRIDE, stones >> STRIDE
    ring = (below, below << 1, stones << 1, above << 1, above, above >> 1, stones >> 1, below >> 1)
    lay_planes(found.planes, start, ring)


@kernel
def _list_points(
    found: Features, points: Points, empty: Points, side: int, safe: Points, anchored: Points
) -> None:
    """`safe` and `anchored` are where a stone of each side would be rooted."""
    found.points = count(points)
    captures = load(found.chains, (1 - side) * _KINDS + _OF_ATARI)
    for index in range(found.points):
        point = found.point[index] = lowest(points)
        stone = only(point)
        points ^= stone
        bits = planes_at(found.planes, point)
        found.point_rows[index, 0] = found.shapes[bits & (2**_SHAPE_BITS - 1)]
        for byte in range(_BYTES):
            value = bits >> (_SHAPE_BITS + 8 * byte) & 255
            found.point_rows[index, 1 + byte] = _SHAPES + 256 * byte + value
        beside = near(stone) & empty
        own = count((beside | load(found.joined, point)) & ~stone)
        foe = count((beside | load(found.joined, POINTS + point)) & ~stone)
        store(found.joined, point, nothing())
        store(found.joined, POINTS + point, nothing())
        own = _PLENTY if some(stone & safe) else min(own, _PLENTY - 1)
        foe = _PLENTY if some(stone & anchored) else min(foe, _PLENTY - 1)
        found.point_rows[index, 1 + _BYTES] = LIBERTY_ROWS + own * (_PLENTY + 1) + foe
        breathes = (foe if side == ATTACKER else own) > 0
        found.playable[index] = CAPTURES if some(stone & captures) else int(breathes)


@kernel
def _list_spaces(
    found: Features, room: Points, foe: Points, exposed: Points, closed: Points
) -> tuple[int, int]:
    """Give each eye space the row of its shape. Returns how many there are, and how many closed."""
    spaces = sure = 0
    while some(room) and spaces < _MOST_SPACES:
        space = flood(first(room), room)
        room ^= space
        across, along = space << 1 & space >> 1, space << STRIDE & space >> STRIDE
        forks = (across & (space << STRIDE | space >> STRIDE)) | (along & (space << 1 | space >> 1))
        pairs = space & space << 1
        shape = (min(count(space), 9) - 1) * 4 + min(count(space & foe), 3)
        shape = (shape * 4 + min(count(space & exposed), 3)) * 3 + min(count(space & forks), 2)
        found.fight_rows[found.facts] = _SPACE_ROWS + 2 * shape + some(pairs & pairs << STRIDE)
        found.facts += 1
        spaces += 1
        sure += some(space & closed)
    return spaces, sure
