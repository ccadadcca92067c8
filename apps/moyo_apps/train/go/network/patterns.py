"""Number the 3x3 patterns of stones, so that the student can look up a learned vector for each.

A pattern's code has a base-4 digit for each point: 0 off the board, 1 empty, 2 own, 3 the
opponent's. Rotations and reflections share a number, which makes them eight times quicker to learn.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from moyo_helpers.go.network.features import ON_BOARD, OPPONENT_STONES, OWN_STONES

STATES = 4
_TAPS = np.arange(9).reshape(3, 3)
VIEWS = np.array([np.rot90(taps, turns) for taps in (_TAPS, _TAPS.T) for turns in range(4)])
PLACES = STATES**_TAPS

# The convolution that turns these planes of the spatial features into codes.
PLANES = (ON_BOARD, OWN_STONES, OPPONENT_STONES)
CODE_FILTER = np.array([[PLACES, PLACES, 2 * PLACES]], np.float32)


@functools.cache
def numbers() -> NDArray[np.int16]:
    """By code: the pattern's number, or 0 if no board has it."""
    digits = np.arange(STATES**9)[:, None, None] // PLACES % STATES
    on_board = digits > 0
    rectangle = on_board[:, :, 1, None] & on_board[:, None, 1, :]
    possible = on_board[:, 1, 1] & (on_board == rectangle).all(axis=(1, 2))
    lowest = np.min([(digits[possible] * STATES**view).sum(axis=(1, 2)) for view in VIEWS], axis=0)
    table = np.zeros(len(digits), np.int16)
    table[possible] = 1 + np.unique(lowest, return_inverse=True)[1]
    return table


def numbers_of(planes: NDArray[np.uint8]) -> NDArray[np.int64]:
    """The pattern at each point of [N, H, W, 22] features."""
    _, height, width, _ = planes.shape
    digits = planes[..., ON_BOARD] + planes[..., OWN_STONES] + 2 * planes[..., OPPONENT_STONES]
    digits = np.pad(digits, [(0, 0), (1, 1), (1, 1)])
    codes = sum(
        digits[:, row : row + height, column : column + width] * place
        for (row, column), place in np.ndenumerate(PLACES)
    )
    return np.asarray(numbers()[codes], np.int64)
