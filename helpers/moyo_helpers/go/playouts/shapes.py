"""How keen a playout is on a move, by the eight points round it.

There is a table for each place next to the last move, and one for a move anywhere. They are
counted from professional games, and kept with the other patterns.
"""

from moyo.games.go.grid import Grid
from moyo.games.go.points import AROUND, STRIDE, WHITE
from moyo.kernels import kernel

ANYWHERE = len(AROUND)
TABLES, CODES = ANYWHERE + 1, 4**8
CERTAIN = 255  # keenness is a chance out of this

_LOW_BITS = 0x5555  # of each point's two


@kernel(inline=True)
def shape_code(grid: Grid, point: int) -> int:
    """The eight neighbours, two bits each, row by row, as if Black were to move."""
    colour, low, high = grid.colour, point - STRIDE, point + STRIDE
    code = colour[low - 1] | colour[low] << 2 | colour[low + 1] << 4
    code |= colour[point - 1] << 6 | colour[point + 1] << 8
    code |= colour[high - 1] << 10 | colour[high] << 12 | colour[high + 1] << 14
    stones = (code ^ code >> 1) & _LOW_BITS  # only a stone's two bits differ
    return int(code ^ 3 * stones * (grid.to_move == WHITE))
