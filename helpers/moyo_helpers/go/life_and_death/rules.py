"""The rules of a framed fight: how stones are captured, and when a side has won.

Moves are made only in the zone. A chain that reaches past it, or to an exit, is rooted and cannot
be captured. The attacker wins by capturing more than half of the key stones. The defender wins by
making half of them rooted or unconditionally alive, or by holding out for ever.
The defender may always pass, and the attacker only to wait for a ko. There is no suicide.
"""

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.benson import EYES_TO_LIVE
from moyo.kernels import kernel
from moyo.kernels.primitives import portable
from moyo_helpers.go.point_sets.sets import (
    Points,
    count,
    diagonal,
    diagonal_twice,
    first,
    flood,
    load,
    near,
    nothing,
    some,
)

# The sets of a `Frame` that kernels use, by their place in its table.
ZONE, KEY, EXITS, EDGE, OWN, FOE, KO = range(7)
SETS = 7
Table = NDArray[np.uint64]

DEFENDER, ATTACKER = range(2)
UNDECIDED, LIVES, ESCAPES, DIES = range(4)


@kernel(inline=True)
def roots(frame: Table) -> Points:
    """The points on which a stone of either side cannot be captured."""
    zone: Points = load(frame, ZONE)
    return ~zone | near(load(frame, EXITS))


@portable
def spoiled(stones: Points, edge: Points) -> Points:
    """The points at which these stones of the attacker's, on the diagonals, make an eye false."""
    return diagonal_twice(stones) | (diagonal(stones) & near(edge))


@portable
def eye_points(anchored: Points, edge: Points) -> Points:
    """Where a true eye could ever be, given attacker's stones that cannot be captured."""
    return ~(anchored | near(anchored) | spoiled(anchored, edge))


@portable
def holds_two(points: Points) -> bool:
    """Whether any two of these points are apart, as two eyes must be."""
    one = first(points)
    return count(points) > EYES_TO_LIVE or some(points & ~one & ~near(one))


@kernel
def place(
    mine: Points, theirs: Points, stone: Points, zone: Points, rooted: Points
) -> tuple[Points, Points, Points]:
    """Both sides' stones after a move, which is no stone for a pass, and the ko that it makes."""
    air = zone & ~(mine | theirs | stone)
    breathing = near(air) | rooted
    taken = ko = nothing()
    choked = near(stone) & theirs & ~breathing
    if some(choked):
        chains = flood(choked, theirs)
        taken = chains & ~flood(breathing, chains)
        if count(taken) == 1 and not some(stone & (breathing | near(mine))):
            ko = taken
    return mine | stone, theirs & ~taken, ko


@kernel
def verdict(frame: Table, own: Points, foe: Points) -> int:
    """How the fight has ended, if it has, whoever is to move."""
    key, rooted = load(frame, KEY), roots(frame)
    keys = count(key)
    if 2 * count(key & own) < keys:
        return DIES
    if 2 * count(key & flood(rooted, own)) >= keys:
        return ESCAPES
    anchored = flood(rooted, foe)
    reach = flood(key, load(frame, ZONE) & ~anchored)
    room = reach & eye_points(anchored, load(frame, EDGE))
    if not some(near(reach) & (load(frame, EXITS) | (own & rooted))):
        heart = heart_of(key, own)
        if 2 * count(heart & key) > keys:  # its capture ends the fight, so it never becomes an eye
            room &= ~heart
        if not holds_two(room):
            return DIES
    alive = _pass_alive(own, foe, reach, rooted) if holds_two(room & ~own) else nothing()
    return LIVES if 2 * count(key & (alive | flood(rooted, own))) >= keys else UNDECIDED


@kernel
def heart_of(key: Points, own: Points) -> Points:
    """The chain with the most key stones."""
    left, heart, most = key & own, nothing(), 0
    while count(left) > most:
        chain = flood(first(left), own)
        held = count(chain & key)
        if held > most:
            heart, most = chain, held
        left &= ~chain
    return heart


@kernel
def _pass_alive(own: Points, foe: Points, reach: Points, rooted: Points) -> Points:
    """Benson's test, on the regions that lie wholly within `reach`."""
    inside = reach & ~own
    leaks = near(foe & ~reach) | rooted | ~(foe | near(own))
    regions, alive = inside & ~flood(leaks, inside), own
    while holds_two(regions):
        left, kept = alive & near(regions), nothing()
        while some(left):
            chain = flood(first(left), own)
            left &= ~chain
            liberties = near(chain) & ~foe
            vital = flood(liberties, regions) & ~flood(~(foe | liberties), regions)
            if some(vital & ~flood(first(vital), vital)):
                kept |= chain
        lost = flood(near(own & ~kept), regions)
        if not some(lost):
            return kept
        regions, alive = regions & ~lost, kept
    return nothing()
