"""What a position at a boundary is worth, with no reading.

A point counts for the side whose living stones are nearer, but only a half if the other side can
reach it with one move.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.kernels import kernel
from moyo_helpers.go.board_patches.graph import (
    WALLS,
    Graph,
    count,
    find_chains,
    flood,
    lowest,
    spread,
)

POINT = 4  # values are in quarters
_BEYOND_COUNTING = 100  # stones; stands for a large chain, whose capture is no boundary play
REACH = 6  # steps


class Ground:
    graph: Graph
    rooted: int  # the stones that were alive to begin with
    dead: int  # and the others
    rim: int  # the outermost points, which stand for the territory behind.
    home: Annotated[NDArray[np.int64], 3]  # by colour: its part of the rim
    # By colour and steps: the points within that distance, as `estimate` last left them.
    within: Annotated[NDArray[np.int64], 3, REACH + 1]


@kernel
def estimate(ground: Ground, own: int, enemy: int) -> int:
    """The lead of `own`, with the dead stones as prisoners and half of those in atari."""
    graph = ground.graph
    empty = graph.playable & ~(own | enemy)
    living, doubtful = _sort_stones(ground, own, enemy)
    enemy_living, enemy_doubtful = _sort_stones(ground, enemy, own)
    dead = (own | enemy) & ~(living | doubtful | enemy_living | enemy_doubtful)
    lead = prisoners(graph, enemy & (dead | enemy_doubtful)) - prisoners(
        graph, own & (dead | doubtful)
    )
    space = empty | dead & graph.playable
    ours, theirs = _measure(ground, living, space), _measure(ground, enemy_living, space)
    return lead + _territory(ground, ours, theirs) - _territory(ground, theirs, ours)


@kernel
def prisoners(graph: Graph, stones: int) -> int:
    return POINT * (count(stones) + _BEYOND_COUNTING * count(stones & ~graph.playable))


@kernel
def _sort_stones(ground: Ground, own: int, enemy: int) -> tuple[int, int]:
    """Those that live, being rooted or linked to some that are; and those in doubt, in atari."""
    graph = ground.graph
    empty = graph.everything & ~(own | enemy)
    in_atari, left = 0, own & ~find_chains(graph, own, empty)
    while left:
        stone = lowest(left)
        left &= ~graph.chain[stone]
        if count(graph.liberties[stone]) == 1:
            in_atari |= graph.chain[stone]
    rooted = flood(graph, own & ground.rooted, own)
    living = fresh = rooted & ~in_atari
    own &= ~flood(graph, own & ground.dead & ~rooted, own)  # only a solid connection revives them
    linked = 0
    while fresh and own & ~living:
        linked |= flood(
            graph, spread(graph, spread(graph, fresh) & empty & graph.playable) & own, own
        )
        fresh = linked & ~(living | in_atari)
        living |= fresh
    return living, in_atari & (linked | rooted)


@kernel
def _measure(ground: Ground, living: int, space: int) -> int:
    """Fill in `within` for the side that has these stones, and return its colour."""
    colour = lowest(living & WALLS)
    reached = fresh = spread(ground.graph, living) & space
    for steps in range(1, REACH + 1):
        if steps == 2:
            fresh |= ground.home[colour]
            reached |= fresh
        ground.within[colour, steps] = reached
        fresh = spread(ground.graph, fresh) & space & ~reached
        reached |= fresh
    return colour


@kernel
def _territory(ground: Ground, colour: int, rival: int) -> int:
    ahead = 0
    for steps in range(1, REACH + 1):
        ahead |= ground.within[colour, steps] & ~ground.within[rival, steps]
    return POINT * count(ahead) - POINT // 2 * count(ahead & ground.within[rival, 2])
