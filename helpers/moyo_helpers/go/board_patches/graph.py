"""Go on a patch, for kernels. A position is two sets of vertices, so nothing is ever copied."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go import BLACK, WHITE
from moyo.kernels import bits, kernel

VERTICES = 63  # the bits of a positive integer
AIR = 1  # vertex 0, as a set: the empty points beyond the patch. As a move, it is a pass.
WALLS = 1 << BLACK | 1 << WHITE  # the walls of each colour are the vertex of its number

_MIXERS = (0x2545F4914F6CDD1D, 0x1E3779B97F4A7C15, 0x3F58476D1CE4E5B9)


class Graph:
    everything: int
    playable: int
    near: Annotated[NDArray[np.int64], VERTICES]
    # By stone, as `find_chains` last left them.
    chain: Annotated[NDArray[np.int64], VERTICES]
    liberties: Annotated[NDArray[np.int64], VERTICES]


count = bits.count


@kernel(inline=True)
def lowest(vertices: int) -> int:
    """Of no vertices it is 0, the pass."""
    return bits.lowest(vertices) % bits.BITS


@kernel
def key_of(own: int, enemy: int, terms: int) -> int:
    """A hash of a position, and of whatever else its value depends on."""
    key = own * _MIXERS[0]
    key = (key ^ (key >> 29) ^ enemy) * _MIXERS[1]
    key = (key ^ (key >> 31) ^ terms) * _MIXERS[2]
    return key ^ (key >> 32)


@kernel
def spread(graph: Graph, vertices: int) -> int:
    """The neighbours of any of these."""
    found = 0
    while vertices:
        found |= graph.near[lowest(vertices)]
        vertices &= vertices - 1
    return found


@kernel
def flood(graph: Graph, vertices: int, within: int) -> int:
    """These vertices, and all that they reach through `within`."""
    fresh = vertices
    while fresh:
        fresh = spread(graph, fresh) & within & ~vertices
        vertices |= fresh
    return vertices


@kernel
def find_chains(graph: Graph, stones: int, empty: int) -> int:
    """Note the chains of one side. Returns the stones that cannot be captured."""
    safe, air = 0, empty & ~graph.playable
    while stones:
        chain = left = flood(graph, stones & -stones, stones)
        liberties = spread(graph, chain) & empty
        stones ^= chain
        if liberties & air:
            safe |= chain
        while left:
            stone = lowest(left)
            graph.chain[stone], graph.liberties[stone] = chain, liberties
            left &= left - 1
    return safe


@kernel
def foresee(graph: Graph, own: int, enemy: int, move: int) -> tuple[int, int, int]:
    """The chain that a move would make, its liberties and its prisoners. Needs `find_chains`."""
    near = graph.near[lowest(move)]
    chain, liberties, taken = move, near & ~(own | enemy), 0
    near &= own | enemy
    while near:
        stone = lowest(near)
        if own >> stone & 1:
            chain |= graph.chain[stone]
            liberties |= graph.liberties[stone]
        elif graph.liberties[stone] == move:
            taken |= graph.chain[stone]
        near &= near - 1
    if taken:
        liberties |= spread(graph, chain) & taken
    return chain, liberties & ~move, taken


@kernel
def ko_after(graph: Graph, move: int, chain: int, liberties: int, taken: int) -> int:
    """Where the opponent may not retake, given what `foresee` says of a move."""
    is_ko = chain == move and liberties == taken and count(taken) == 1
    return taken & graph.playable if is_ko else 0
