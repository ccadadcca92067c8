"""Small, overlapping views of the stones round a move. Every possible one has a weight."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid
from moyo.games.go.points import EDGE, NOWHERE, POINTS, STRIDE
from moyo.kernels import kernel

# The move is at *. With the last two turned to face each of the four ways, they cover a 5x5 square.
_PICTURES = """
    . . . . .   . o o o .   o o o . .
    . o o o .   . o o o .   o o o . .
    . o * o .   . o * o .   o o * . .
    . o o o .   . . . . .   . . . . .
    . . . . .   . . . . .   . . . . .
"""
_CELLS = np.array([line.split() for line in _PICTURES.strip().splitlines()])
_ROWS, _COLUMNS = np.mgrid[-2:3, -2:3]
_FACINGS = [(0, 0)] + [(view, turns) for view in (1, 2) for turns in range(4)]
_OFFSETS = np.array(
    [np.rot90(_ROWS * STRIDE + _COLUMNS, t)[np.hsplit(_CELLS, 3)[v] == "o"] for v, t in _FACINGS]
)
_MARGIN = 2 * STRIDE + 2
_HAS_LAST_MOVE = 4**8  # added to a view's code, which has two bits for each point
_FIRST_CODE = np.array([2 * _HAS_LAST_MOVE * view for view, _ in _FACINGS])

FACINGS = len(_FACINGS)
VIEW_CODES = 3 * 2 * _HAS_LAST_MOVE


class Views:
    codes: Annotated[NDArray[np.int32], FACINGS, POINTS]
    cells: Annotated[NDArray[np.int32], POINTS + 2 * _MARGIN]  # colours as the mover sees them


@kernel
def look_around(views: Views, grid: Grid, last: int) -> None:
    """Find the codes of all points at once."""
    end = (grid.height + 1) * STRIDE
    views.cells[:] = EDGE
    for point in range(end):
        colour = grid.colour[point]
        views.cells[_MARGIN + point] = (
            colour if grid.chain[point] == 0 else 1 + (colour != grid.to_move)
        )
    for facing in range(FACINGS):
        codes = views.codes[facing]
        codes[:end] = _FIRST_CODE[facing]
        for place in range(8):
            cells = views.cells[_MARGIN + _OFFSETS[facing, place] :]
            for point in range(end):
                codes[point] += cells[point] << (2 * place)
            if last > NOWHERE and 0 <= last - _OFFSETS[facing, place] < end:
                codes[last - _OFFSETS[facing, place]] += _HAS_LAST_MOVE
