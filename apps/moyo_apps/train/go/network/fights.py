"""Made-up problems of life and death, which whole games hold too few of.

A fight is first sketched: its stones, and for each of its points the colour that will wall it in.
`wall_in` then surrounds it. Fights lie along the lower edge, since training turns every board.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, other
from moyo.games.go.points import (
    AROUND,
    BLACK,
    EDGE,
    EMPTY,
    MAX_SIZE,
    POINTS,
    STEPS,
    WHITE,
)
from moyo.kernels import kernel
from moyo_apps.train.go.network.starts import Stones, between, chance, point_of

FAR = 99
IN_CORNER = 0.6
CUT_WIDTHS, CUT_HEIGHTS = (4, 10), (3, 8)
EYE_SPACES = (3, 12)  # points
RACING_STONES, RACING_LIBERTIES, RACING_EYES = (3, 10), (1, 6), (1, 5)
WITH_EYE = 0.35  # of the sides in a race
SOLID_CORNERS = 0.65  # of the stones that touch an eye space only diagonally
TIGHT_WALL = 0.8  # of the points next to an enclosed group
WITH_MARGIN = 0.5  # the chance of an empty line between a fight and its wall
MOST_CHANGES = 4
THINNEST_FRAME = 3  # leaves room for eyes
FRAME_EYES = 0.9  # of the points where one could be
TRIES = 400  # at growing a shape, which may have no room


class Sketch:
    stones: Annotated[NDArray[np.uint8], POINTS]
    wall: Annotated[NDArray[np.uint8], POINTS]  # the colour that surrounds this part of the fight
    distance: Annotated[NDArray[np.uint8], POINTS]  # from the fight
    members: Annotated[NDArray[np.int16], POINTS]  # the fight's points, in the order drawn
    count: int


@kernel
def begin(sketch: Sketch, background: Stones) -> None:
    sketch.count = 0
    for point in range(POINTS):
        sketch.stones[point], sketch.distance[point] = background[point], FAR


@kernel
def cut_out(sketch: Sketch, game: Grid, width: int, height: int) -> None:
    """A corner or side of a full board, walled in by whoever has more stones along the cut."""
    across = min(between(*CUT_WIDTHS), width - 2)
    up = min(between(*CUT_HEIGHTS), height - 2)
    in_corner, flipped, mirrored = chance(IN_CORNER), chance(0.5), chance(0.5)
    left = 0 if in_corner else between(1, width - across - 1)
    old_left = 0 if in_corner else between(1, MAX_SIZE - across - 1)
    black_lead = 0
    for row in range(up):
        for column in range(across):
            old_column = MAX_SIZE - 1 - old_left - column if mirrored else old_left + column
            colour = game.colour[point_of(old_column, MAX_SIZE - 1 - row if flipped else row)]
            _draw(sketch, point_of(left + column, row), colour, BLACK)
            if row == up - 1 or column == across - 1 or (column == 0 and not in_corner):
                black_lead += int(colour == BLACK) - int(colour == WHITE)
    sketch.wall[:] = BLACK if black_lead + between(0, 1) > 0 else WHITE
    _disturb(sketch)


@kernel
def enclose_group(sketch: Sketch, width: int) -> None:
    """A group around one eye space that may be too small, with flaws in it and in its wall."""
    attacker = between(BLACK, WHITE)
    _draw(sketch, _seed(width, 0), EMPTY, attacker)
    _grow(sketch, 0, between(*EYE_SPACES) - 1, EMPTY, attacker)
    _surround(sketch, 0, other(attacker), 1.0, SOLID_CORNERS)
    _disturb(sketch)
    _surround(sketch, 0, attacker, TIGHT_WALL, TIGHT_WALL)


@kernel
def start_race(sketch: Sketch, width: int) -> None:
    """Two groups side by side, each with a few liberties and walled in by the other's colour."""
    colour = between(BLACK, WHITE)
    seed = _seed(width, between(0, 2))
    for _ in range(2):
        first = sketch.count
        _draw(sketch, seed, colour, other(colour))
        if chance(WITH_EYE):
            sketch.stones[seed] = EMPTY
            _grow(sketch, first, between(*RACING_EYES) - 1, EMPTY, other(colour))
            _surround(sketch, first, colour, 1.0, 1.0)
        else:
            _grow(sketch, first, between(*RACING_STONES) - 1, colour, other(colour))
        seed = _free_neighbour(sketch, first)
        _grow(sketch, first, between(*RACING_LIBERTIES), EMPTY, other(colour))
        if not seed:
            break
        colour = other(colour)
    if chance(0.5):
        _disturb(sketch)


@kernel
def wall_in(sketch: Sketch, framed: bool) -> None:
    """Surround the fight. A frame fills the board with living stones, about half for each side."""
    if chance(WITH_MARGIN):
        _surround(sketch, 0, EMPTY, 0.0, 0.0)
    outside = -sketch.count
    for point in range(POINTS):
        outside += sketch.stones[point] != EDGE
    thickness = MAX_SIZE if framed else between(1, 2)
    fight, shared = sketch.count, chance(TIGHT_WALL)
    first, swapped = 0, False
    for distance in range(1, thickness + 1):
        last = sketch.count
        for point in sketch.members[first:last]:
            for step in AROUND:
                if _is_free(sketch, point + step):
                    wall = sketch.wall[point]
                    _draw(sketch, point + step, other(wall) if swapped else wall, wall)
                    sketch.distance[point + step] = distance
        first = last
        swapped = shared and distance >= THINNEST_FRAME and 2 * (sketch.count - fight) > outside
    if framed:
        _open_eyes(sketch, between(len(STEPS), len(AROUND)))


@kernel
def _open_eyes(sketch: Sketch, solid_sides: int) -> None:
    for point in range(POINTS):
        if 1 < sketch.distance[point] < FAR and chance(FRAME_EYES):
            solid = True
            for side in range(solid_sides):
                colour = sketch.stones[point + AROUND[side]]
                solid &= colour == EDGE or colour == sketch.stones[point]
            if solid:
                sketch.stones[point] = EMPTY


@kernel
def _seed(width: int, row: int) -> int:
    return point_of(between(0, 1) if chance(IN_CORNER) else between(0, width - 1), row)


@kernel
def _is_free(sketch: Sketch, point: int) -> bool:
    return bool(sketch.stones[point] != EDGE and sketch.distance[point] == FAR)


@kernel
def _draw(sketch: Sketch, point: int, colour: int, wall: int) -> None:
    if _is_free(sketch, point):
        sketch.members[sketch.count] = point
        sketch.count += 1
    sketch.stones[point], sketch.wall[point], sketch.distance[point] = colour, wall, 0


@kernel
def _free_neighbour(sketch: Sketch, first: int) -> int:
    """A free point next to the members from `first` on, or 0."""
    for _ in range(TRIES * (first < sketch.count)):
        point = sketch.members[between(first, sketch.count - 1)] + STEPS[between(0, 3)]
        if _is_free(sketch, point):
            return int(point)
    return 0


@kernel
def _grow(sketch: Sketch, first: int, points: int, colour: int, wall: int) -> None:
    for _ in range(points):
        point = _free_neighbour(sketch, first)
        if point:
            _draw(sketch, point, colour, wall)


@kernel
def _surround(sketch: Sketch, first: int, colour: int, sides: float, corners: float) -> None:
    """Add a layer around the members from `first` on, with these shares of it stones."""
    members = sketch.members[first : sketch.count]
    for side in range(len(AROUND)):
        for point in members:
            if _is_free(sketch, point + AROUND[side]):
                is_stone = chance(sides if side < len(STEPS) else corners)
                _draw(sketch, point + AROUND[side], colour * is_stone, sketch.wall[point])


@kernel
def _disturb(sketch: Sketch) -> None:
    for _ in range(between(0, MOST_CHANGES)):
        point = sketch.members[between(0, sketch.count - 1)]
        sketch.stones[point] = EMPTY if sketch.stones[point] else between(BLACK, WHITE)
