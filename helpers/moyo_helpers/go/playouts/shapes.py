"""The 3x3 shapes that call for an answer: the hanes, cuts and edge moves of MoGo's playouts."""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.points import BLACK, EDGE, EMPTY, STRIDE, WHITE
from moyo.kernels import kernel

CODES = 4**8

# The move is at *, and is good for either player. X and O are opposite colours and # is the edge;
# x is anything but X, o anything but O, and ? anything at all.
_PICTURES = """
    X O X   X O .   X O ?   X O O   X O ?   X O ?   ? X ?
    . * .   . * .   X * .   . * .   O * o   O * X   O * O
    ? ? ?   ? . ?   ? . ?   ? . ?   ? o ?   ? ? ?   o o o

    X . ?   ? X ?   ? X O   ? X O
    O * ?   x * O   ? * ?   O * X
    # # #   # # #   # # #   # # #
"""
_MEANINGS = {
    ".": (EMPTY,),
    "X": (BLACK,),
    "O": (WHITE,),
    "#": (EDGE,),
    "x": (EMPTY, WHITE),
    "o": (EMPTY, BLACK),
    "?": (EMPTY, BLACK, WHITE),
}
_SWAPPED = np.array([EMPTY, WHITE, BLACK, EDGE])


@kernel(inline=True)
def shape_code(colour: NDArray[np.int8], point: int) -> int:
    """The eight neighbours, two bits each, row by row."""
    low, high = point - STRIDE, point + STRIDE
    code = colour[low - 1] | colour[low] << 2 | colour[low + 1] << 4
    code |= colour[point - 1] << 6 | colour[point + 1] << 8
    return int(code | colour[high - 1] << 10 | colour[high] << 12 | colour[high + 1] << 14)


@functools.cache
def urgent_shapes() -> NDArray[np.uint8]:
    """By code: 1 if it matches a picture, turned any way and in either colour."""
    urgent = np.zeros(CODES, np.uint8)
    for strip in _PICTURES.split("\n\n"):
        cells = np.array([line.split() for line in strip.strip().splitlines()])
        for picture in np.hsplit(cells, cells.shape[1] // 3):
            for side, turns in itertools.product((picture, picture.T), range(4)):
                around = [_MEANINGS[cell] for cell in np.rot90(side, turns).flat if cell != "*"]
                colours = np.array(list(itertools.product(*around)))
                for version in (colours, _SWAPPED[colours]):
                    urgent[version @ 4 ** np.arange(8)] = 1
    return urgent
