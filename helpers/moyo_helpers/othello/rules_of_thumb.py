"""Evaluations from what every primer teaches. Each gives the mover's lead in discs."""

import numpy as np

from moyo.games.othello.bitboards import (
    COLUMN_A,
    COLUMN_H,
    CORNERS,
    EDGES,
    ROW_1,
    ROW_8,
    SIDE,
    SQUARES,
    Bitboard,
    moves,
    neighbours,
    stable,
)
from moyo.kernels import kernel
from moyo.kernels.bits import count, shift_left, shift_right, word_of

# A disc's worth on each square from a1 to d4. The other quarters are mirror images.
_QUARTER = np.array(
    [
        [10.0, -2.0, 1.0, 0.5],
        [-2.0, -5.0, -0.2, -0.2],
        [1.0, -0.2, 0.1, 0.0],
        [0.5, -0.2, 0.0, 0.0],
    ]
)
_BY_SQUARE = np.pad(_QUARTER, (0, len(_QUARTER)), mode="symmetric").ravel()
_WORTHS = np.unique(_BY_SQUARE)
_SQUARES_WORTH = np.array([word_of(np.flatnonzero(w == _BY_SQUARE).tolist()) for w in _WORTHS])

# The worth of each classic feature on an empty board, and on a full one.
MOBILITY = (8.0, 8.0)  # for the square root of the number of moves: the last few matter most
FRONTIER = (-1.0, -0.5)  # for each empty square beside one's discs, where the opponent may move
CORNER = (14.0, 2.0)
X_SQUARE = (-14.0, 0.0)  # diagonally next to an empty corner
C_SQUARE = (-3.0, -1.0)  # on the edge, next to an empty corner
EDGE_PAIR = (0.5, 0.5)  # two discs side by side on an edge, with no gap for a wedge
STABLE = (2.0, 1.0)
LAST_MOVE = (0.0, 2.0)  # an odd number of squares is empty


@kernel(inline=True)
def by_squares(mover: Bitboard, other: Bitboard) -> float:
    lead = 0.0
    for kind in range(len(_WORTHS)):
        squares = _SQUARES_WORTH[kind]
        lead += _WORTHS[kind] * (count(mover & squares) - count(other & squares))
    return lead


@kernel
def by_features(mover: Bitboard, other: Bitboard) -> float:
    discs = count(mover | other)
    fullness = discs / SQUARES
    parity = _worth(LAST_MOVE, fullness) * (1 if discs % 2 else -1)
    return parity + _assets(mover, other, fullness) - _assets(other, mover, fullness)


@kernel
def _assets(own: Bitboard, other: Bitboard, fullness: float) -> float:
    empty = ~(own | other)
    gives_corner = own & neighbours(CORNERS & empty)
    across = own & shift_right(own & ~COLUMN_A, 1) & (ROW_1 | ROW_8)
    down = own & shift_left(own, SIDE) & (COLUMN_A | COLUMN_H)
    return (
        _worth(MOBILITY, fullness) * float(np.sqrt(count(moves(own, other))))
        + _worth(FRONTIER, fullness) * count(neighbours(own) & empty)
        + _worth(CORNER, fullness) * count(own & CORNERS)
        + _worth(X_SQUARE, fullness) * count(gives_corner & ~EDGES)
        + _worth(C_SQUARE, fullness) * count(gives_corner & EDGES)
        + _worth(EDGE_PAIR, fullness) * (count(across) + count(down))
        + _worth(STABLE, fullness) * (count(stable(own, other)) if own & CORNERS else 0)
    )


@kernel(inline=True)
def _worth(feature: tuple[float, float], fullness: float) -> float:
    early, late = feature
    return early + (late - early) * fullness
