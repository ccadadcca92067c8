"""The shapes that are looked up, and which row of the tables each of them reads.

A position is seen in eight views, one for each symmetry. In each view the squares of a shape are
the digits of a number, and that is the row. Vector instructions work out all of them at once, so
nothing is kept from move to move.
"""

from collections.abc import Sequence
from typing import NamedTuple

from moyo.games.othello.bitboards import SQUARES, SYMMETRIES, transformed
from moyo.kernels.bits import bit, lowest
from moyo.kernels.primitives import primitives
from moyo.kernels.rows import WIDTH

TRAITS = WIDTH  # numbers in a row

# A square is empty, the mover's or the other's.
DISC_PICTURES = """
    xxxxxxxx  xxxxx...  xxx.....  ........  ........  ..xxx...  xx......  xx......
    .x....x.  xxxxx...  xxx.....  xxxxxxxx  ........  ..xxx...  .x......  x.x.....
    ........  ........  xxx.....  ........  xxxxxxxx  ..xxx...  ..x.....  ...x....
    ........  ........  ........  ........  ........  ........  ...x....  ....x...
    ........  ........  ........  ........  ........  ........  ....x...  .....x..
    ........  ........  ........  ........  ........  ........  .....x..  ......x.
    ........  ........  ........  ........  ........  ........  ......x.  .......x
    ........  ........  ........  ........  ........  ........  .......x  ........
"""
# A square can be played by neither side, the mover, the other, or both.
ACCESS_PICTURES = """
    xxx.....  ..xxx...
    xxx.....  ..xx....
    ........  ..x.....
"""
STATES = {DISC_PICTURES: 3, ACCESS_PICTURES: 4}


class Pattern(NamedTuple):
    """A shape in one view."""

    squares: tuple[int, ...]  # the lowest digit first
    first: int  # row of the shape's table
    end: int


def _patterns_in(pictures: str, first: int) -> list[Pattern]:
    """By view and then by shape, with the first shape's table starting at row `first`."""
    shapes = []
    for rows in zip(*(line.split() for line in pictures.strip().splitlines()), strict=True):
        squares = tuple(square for square, mark in enumerate("".join(rows)) if mark == "x")
        shapes.append(Pattern(squares, first, first := first + STATES[pictures] ** len(squares)))
    return [
        shape._replace(squares=tuple(lowest(transformed(bit(s), view)) for s in shape.squares))
        for view in range(SYMMETRIES)
        for shape in shapes
    ]


# Three rows are common to all views: for the numbers of empty squares and of each side's moves.
PHASES = SQUARES + 1  # one for each number of empty squares
MOVER_MOBILITY, OTHER_MOBILITY, COMMON_ROWS = PHASES, PHASES + SQUARES, PHASES + 2 * SQUARES

PATTERNS = {DISC_PICTURES: _patterns_in(DISC_PICTURES, COMMON_ROWS)}
PATTERNS[ACCESS_PICTURES] = _patterns_in(ACCESS_PICTURES, PATTERNS[DISC_PICTURES][-1].end)
ROWS = PATTERNS[ACCESS_PICTURES][-1].end
DISC_SHAPES, ACCESS_SHAPES = (len(patterns) // SYMMETRIES for patterns in PATTERNS.values())


@primitives("moyo_helpers.othello.patterns.instructions")
def rows_read(one: int, other: int, pictures: str) -> Sequence[int]:
    """Where each pattern's row starts in the tables, counted in traits. A square of `one` adds 1
    to its digit, and a square of `other` 2. In a kernel, the result lasts until it returns."""
    states = STATES[pictures]
    digits = [(one >> square & 1) + 2 * (other >> square & 1) for square in range(SQUARES)]
    return [
        TRAITS * (start + sum(digits[square] * states**at for at, square in enumerate(squares)))
        for squares, start, _ in PATTERNS[pictures]
    ]
