"""Vectors of integers that a kernel holds in registers. They exist only inside kernels.

Each has a fixed number of lanes, a power of two, and compiles to whatever the processor has:
AVX-512, AVX2 or NEON. `& | ^ ~ + - * << >>` work lane by lane, between vectors of one type or with
an int. Sums wrap, `>>` brings in zeros, and a shift must be less than the lane's
width. Comparisons are signed, and give a mask for `where` and `flags`. `vector[i]` is one lane.
Indexes into arrays count elements through all dimensions, and `lanes` is a constant.
"""

from typing import Any, TypeAlias

from numpy.typing import NDArray

from moyo.kernels.primitives import primitive

Vector: TypeAlias = Any


@primitive
def spread(word: int, lanes: int) -> Vector:
    """The same int64 in every lane."""
    raise NotImplementedError


@primitive
def load(array: NDArray[Any], start: int, lanes: int) -> Vector:
    """Consecutive elements, in lanes of the array's own type."""
    raise NotImplementedError


@primitive
def store(array: NDArray[Any], start: int, vector: Vector) -> None:
    """Write consecutive elements, converted to the array's type."""
    raise NotImplementedError


@primitive
def resize(vector: Vector, bits: int) -> Vector:
    """With lanes of this constant width. Lanes that came from an unsigned array gain zeros."""
    raise NotImplementedError


@primitive
def where(mask: Vector, one: Vector, other: Vector | int) -> Vector:
    """`one` in the lanes of the mask, and `other` in the rest."""
    raise NotImplementedError


@primitive
def flags(mask: Vector) -> int:
    """A bit for each lane of the mask."""
    raise NotImplementedError


@primitive
def union(vector: Vector) -> int:
    """All lanes, or-ed."""
    raise NotImplementedError


@primitive
def total(vector: Vector) -> int:
    """All lanes, added within their own width."""
    raise NotImplementedError


@primitive
def greatest(vector: Vector) -> int:
    raise NotImplementedError
