"""Sets of points, with a bit for each point. Combine them with `&`, `|`, `^` and `~`.

In Python a set is an int, and in a kernel a vector of eight words, so that a step of a flood takes
a few instructions. The functions here serve both. `<<` and `>>` move a set by 1 to 63 points, and
like `~` they leave bits off the board, which the next `&` must clear. In a kernel, test a set with
`some`.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point
from moyo.games.go.points import STRIDE
from moyo.kernels.primitives import portable, primitives

Points: TypeAlias = int

WORDS = 8
BYTES = 8 * WORDS
PLANES = 64  # sets that `planes_at` tests at once

primitive = primitives("moyo_helpers.go.point_sets.instructions")


@primitive
def nothing() -> Points:
    return 0


@primitive
def some(points: Points) -> bool:
    return points != 0


@primitive
def only(point: int) -> Points:
    return 1 << point


@primitive
def first(points: Points) -> Points:
    """The lowest point alone, if there is one."""
    return points & -points


@primitive
def lowest(points: Points) -> int:
    """The lowest point of a set that is not empty."""
    return (points & -points).bit_length() - 1


@primitive
def count(points: Points) -> int:
    return points.bit_count()


@portable
def near(points: Points) -> Points:
    """The points next to any of these."""
    return points << 1 | points >> 1 | points << STRIDE | points >> STRIDE


@portable
def diagonal(points: Points) -> Points:
    beside = points << 1 | points >> 1
    return beside << STRIDE | beside >> STRIDE


@portable
def near_twice(points: Points) -> Points:
    """The points next to at least two of these."""
    left, right, below, above = points << 1, points >> 1, points << STRIDE, points >> STRIDE
    return (left & right) | (below & above) | ((left | right) & (below | above))


@portable
def diagonal_twice(points: Points) -> Points:
    left, right = points << 1, points >> 1
    both, either = left & right, left | right
    return both << STRIDE | both >> STRIDE | (either << STRIDE & either >> STRIDE)


@portable
def widened(points: Points, within: Points) -> Points:
    return points | (near(points) & within)


@portable
def flood(seed: Points, within: Points) -> Points:
    """All of `within` that is connected to the part of `seed` that lies in it."""
    found = seed & within
    fresh = found
    while some(fresh):
        fresh = near(found) & within & ~found
        found |= fresh
    return found


# For kernels alone.


@primitive
def digest(points: Points) -> int:
    """A hash of 64 bits."""
    raise NotImplementedError


@primitive
def holding(colours: NDArray[np.int8], colour: int) -> Points:
    """Where a grid's `colour` array has this colour, and some bits past the board."""
    raise NotImplementedError


@primitive
def load(table: NDArray[Any], index: int) -> Points:
    """A set from a table of words."""
    raise NotImplementedError


@primitive
def store(table: NDArray[Any], index: int, points: Points) -> None:
    raise NotImplementedError


@primitive
def lay_planes(table: NDArray[np.uint64], start: int, planes: tuple[Points, ...]) -> None:
    """Write sets into a table of WORDS by PLANES, as its columns from `start` on."""
    raise NotImplementedError


@primitive
def planes_at(table: NDArray[np.uint64], point: int) -> int:
    """A bit for each column of such a table: whether that set has the point."""
    raise NotImplementedError


# For Python alone.


def set_of(points: Iterable[int]) -> Points:
    found = 0
    for point in points:
        found |= 1 << point
    return found


def members(points: Points) -> tuple[Point, ...]:
    found: list[Any] = []
    while points:
        found.append(point := points.bit_length() - 1)
        points ^= 1 << point
    return tuple(found[::-1])


def parts(points: Points, touching: Points = -1) -> Iterator[Points]:
    """The connected parts of a set that have a point in `touching`."""
    left = points & touching
    while left:
        part, wider = 0, left & -left
        while wider != part:  # a `flood` without its calls, which would take most of the time
            part = wider
            wider = (part | part << 1 | part >> 1 | part << STRIDE | part >> STRIDE) & points
        yield part
        left &= ~part


@functools.lru_cache(maxsize=8)
def chains_of(stones: Points) -> tuple[Points, ...]:
    """All the `parts` of one side's stones, which several readers want at each position."""
    return tuple(parts(stones))


def packed(sets: Iterable[Points]) -> bytes:
    """As kernels load them, and as the memo can keep them."""
    return b"".join(points.to_bytes(BYTES, "little") for points in sets)


def unpacked(content: bytes) -> list[Points]:
    starts = range(0, len(content), BYTES)
    return [int.from_bytes(content[start : start + BYTES], "little") for start in starts]
