"""Cutting a patch out of the board.

Its vertices are the empty points that may be played, and the chains around them. A chain with a
liberty beyond the patch can never be captured, so all such walls of one colour are one vertex.
A small chain has a vertex for each stone. A larger one is a single vertex, which is open air
once it is captured.
"""

from typing import Any, NamedTuple

from moyo.games.base import Point
from moyo.games.go import BLACK, PASS, WHITE
from moyo.games.go.points import STEPS
from moyo_helpers.go.board_patches.graph import AIR, VERTICES, WALLS
from moyo_helpers.go.board_patches.stones import Stones
from moyo_helpers.go.point_sets.sets import members, near

_LARGEST_REFILLED = 7  # stones; capturing more leaves room to live
_COLOURS = (BLACK, WHITE)


class Patch(NamedTuple):
    points: tuple[Point, ...]  # by vertex: its lowest point; PASS for the air and the walls
    near: tuple[int, ...]  # by vertex: the set of its neighbours
    black: int  # sets of vertices
    white: int
    playable: int  # the vertices that are single points
    ko: int = 0  # the vertex, as a set, where the side that faces it may not retake at once

    def vertices(self, points: int) -> int:
        """The vertices that are named by any of these points."""
        return sum(1 << vertex for vertex, point in enumerate(self.points) if points >> point & 1)

    def neighbours(self, vertex: int) -> int:
        """Those of one vertex, given as a set."""
        return self.near[vertex.bit_length() - 1]

    def load(self, graph: Any) -> None:
        """Fill in a `Graph`."""
        graph["everything"], graph["playable"] = (1 << len(self.near)) - 1, self.playable
        graph["near"][: len(self.near)] = self.near


NO_PATCH = Patch((PASS, PASS, PASS), (WALLS, AIR, AIR), 1 << BLACK, 1 << WHITE, 0)  # walls alone


def cut_out(stones: Stones, room: int, whole: tuple[int, ...] = (), ko: int = 0) -> Patch | None:
    """The patch in which the empty points of `room` may be played, or None if it is too large.

    Each chain in `whole` is one vertex, whatever its size and liberties. They follow the walls.
    """
    loose, bulky = room, list(whole)
    for chain in stones.chains_in(near(room)):
        if chain not in whole and not stones.liberties(chain) & ~room:
            if chain.bit_count() > _LARGEST_REFILLED:
                bulky.append(chain)
            else:
                loose |= chain
    first_point = WALLS.bit_length() + len(bulky)
    if first_point + loose.bit_count() > VERTICES:
        return None
    inside = loose | sum(bulky)
    areas = [stones.empty & ~room, stones.black & ~inside, stones.white & ~inside, *bulky]
    singles = members(loose)
    bits: dict[int, int] = {point: 1 << vertex for vertex, point in enumerate(singles, first_point)}
    links = [0] * first_point + [sum([bits.get(p + step, 0) for step in STEPS]) for p in singles]
    for vertex, area in enumerate(areas):
        edge = near(area) & ~area
        links[vertex] = sum(1 << other for other, each in enumerate(areas) if edge & each)
        for point in members(edge & loose):
            links[vertex] |= bits[point]
            links[bits[point].bit_length() - 1] |= 1 << vertex
    for wall in _COLOURS:  # what lies far away is left out, so that it cannot change the patch
        links[wall] = links[wall] & ~WALLS | AIR
        links[0] |= 1 << wall
    points = (PASS,) * WALLS.bit_length() + tuple(members(chain)[0] for chain in bulky)
    patch = Patch((*points, *singles), tuple(links), 0, 0, sum(bits.values()), bits.get(ko, 0))
    black, white = (patch.vertices(stones[colour]) | 1 << colour for colour in _COLOURS)
    return patch._replace(black=black, white=white)
