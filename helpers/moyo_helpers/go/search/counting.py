"""The count if play ended here, with the stones that an evaluator thinks dead taken off."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid
from moyo.games.go.leaf import Leaf
from moyo.games.go.points import BLACK, EDGE, EMPTY, POINTS, STEPS, WHITE
from moyo.kernels import kernel

DEAD = -0.3  # a chain is dead if, on average, its owner holds its points less than this
SECURE = 0.4  # a region is secure if, on average, those around it hold it more than this
SEKI_POINTS = 4  # a larger region that belongs to nobody is not dame or seki, but still open


class Count:
    stones: Annotated[NDArray[np.int8], POINTS]  # those that live
    owner: Annotated[NDArray[np.int8], POINTS]  # of each point, or EMPTY
    region: Annotated[NDArray[np.int16], POINTS]  # the points of the region being counted
    is_open: bool  # a large region is not yet anybody's


@kernel
def count(leaf: Leaf, ownership: NDArray[np.float32], removes_dead: bool, found: Count) -> float:
    """Black's lead. `ownership` is Black's, from -1 to 1."""
    _keep_living(leaf.grid, ownership, removes_dead, found)
    found.is_open = False
    for point in range(POINTS):
        if found.stones[point] == EMPTY and found.owner[point] == EDGE:
            _count_region(point, ownership, leaf.territory, found)
    area = 0
    for point in range(POINTS):
        area += (found.owner[point] == BLACK) - (found.owner[point] == WHITE)
    # Territory and prisoners come to the area, less a point for each stone that was put down.
    return area - leaf.komi - (leaf.stone_lead if leaf.territory else 0)


@kernel
def _keep_living(
    grid: Grid, ownership: NDArray[np.float32], removes_dead: bool, found: Count
) -> None:
    """Leaves EDGE as the owner of all other points, to mean that they have not been counted."""
    for point in range(POINTS):
        found.stones[point] = grid.colour[point]
        found.owner[point] = grid.colour[point] if grid.chain[point] else EDGE
    for head in range(1, POINTS):
        if removes_dead and grid.chain[head] == head:
            held, stone = 0.0, head
            for _ in range(grid.size[head]):
                held += ownership[stone] if grid.colour[head] == BLACK else -ownership[stone]
                stone = grid.next_stone[stone]
            if held < DEAD * grid.size[head]:
                for _ in range(grid.size[head]):
                    found.stones[stone], found.owner[stone] = EMPTY, EDGE
                    stone = grid.next_stone[stone]


@kernel
def _count_region(
    start: int, ownership: NDArray[np.float32], territory: bool, found: Count
) -> None:
    found.region[0], found.owner[start] = start, EMPTY
    done, size, around, held = 0, 1, EMPTY, 0.0
    while done < size:
        point = found.region[done]
        done += 1
        held += ownership[point]
        for step in STEPS:
            colour = found.stones[point + step]
            if colour == EMPTY and found.owner[point + step] == EDGE:
                found.region[size], found.owner[point + step] = point + step, EMPTY
                size += 1
            elif colour != EDGE:
                around |= colour
    owner = EMPTY if around == BLACK | WHITE else around
    secure = owner != EMPTY and (held if owner == BLACK else -held) > SECURE * size
    found.is_open |= size > SEKI_POINTS and not secure
    if territory and size <= SEKI_POINTS and not secure:
        owner = EMPTY  # an eye in seki
    for index in range(size):
        found.owner[found.region[index]] = owner
