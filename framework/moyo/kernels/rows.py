"""Rows of floats that a kernel holds in registers. They add with `+` and scale with `*`."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from moyo.kernels.primitives import primitives

Row: TypeAlias = Any

WIDTH = 32

primitive = primitives("moyo.kernels.row_instructions")


@primitive
def load(table: NDArray[np.float32], index: int) -> Row:
    """The index counts rows, through all dimensions."""
    raise NotImplementedError


@primitive
def store(table: NDArray[np.float32], index: int, row: Row) -> None:
    raise NotImplementedError


@primitive
def blank() -> Row:
    raise NotImplementedError


@primitive
def where_positive(gate: Row, row: Row) -> Row:
    """`row`, with zero wherever `gate` is not above zero."""
    raise NotImplementedError


@primitive
def dot(one: Row, other: Row) -> float:
    raise NotImplementedError
