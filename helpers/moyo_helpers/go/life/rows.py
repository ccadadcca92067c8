"""Rows of floats that a kernel holds in registers. They add with `+` and scale with `*`.

`sets.load` and `sets.store` move them to and from a table.
"""

from typing import Any, TypeAlias

from moyo_helpers.go.life.sets import primitive

Row: TypeAlias = Any

WIDTH = 32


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
