"""Plays eight moves at once, a move in each lane, and rates them: the fewer replies the better.

A move that leaves few replies is often the best, and is always the cheapest to prove.
"""

import numpy as np

from moyo.games.othello.bitboards import (
    COLUMN_A,
    COLUMN_H,
    CORNERS,
    SIDE,
    SQUARES,
    Bitboard,
    flips_in_lanes,
    moves_in_lanes,
    neighbours,
)
from moyo.kernels import kernel
from moyo.kernels.bits import count, lowest, shift_left, without_lowest
from moyo.kernels.vectors import Vector, greatest, load, spread, store, where
from moyo_helpers.othello.endgame.reader import Reader

LANES = 8
NO_MOVE = -(1 << 40)  # the rating of a lane without a move

LANE_NUMBERS = np.arange(LANES)
_BYTE = 8
_QUADRANT = 0x0F0F0F0F
_QUADRANT_STARTS = (0, 4, 32, 36)  # a1, e1, a5 and e5

# Ratings, chosen for the fewest nodes in the endings of tournament games.
_PER_REPLY = 64
_PER_CORNER_REPLY = 64
_PER_OPENING = 10  # an empty square next to the mover's discs, where a reply may come later
_FOR_CORNER = 24
_FOR_ODD_QUADRANT = 16
_FOR_HOLE = 20  # a square with no empty neighbour


@kernel(inline=True)
def first_squares(squares: Bitboard) -> tuple[Vector, Bitboard]:
    """The lowest eight, with 64 in any spare lanes, and the squares that are left."""
    packed = 0
    for lane in range(LANES):
        packed |= shift_left(lowest(squares), _BYTE * lane)
        squares = without_lowest(squares)
    return spread(packed, LANES) >> _BYTE * load(LANE_NUMBERS, 0, LANES) & 0xFF, squares


@kernel(inline=True)
def odd_quadrants(empty: Bitboard) -> Bitboard:
    """The quadrants with an odd number of empty squares, where the mover may get the last."""
    odd = 0
    for start in _QUADRANT_STARTS:
        quadrant = shift_left(_QUADRANT, start)
        odd |= quadrant & -(count(empty & quadrant) & 1)
    return odd


@kernel(inline=True)
def _touching(squares: Vector) -> Vector:
    rows = squares | (squares & ~COLUMN_H) << 1 | (squares & ~COLUMN_A) >> 1
    return rows | rows << SIDE | rows >> SIDE


@kernel(inline=True)
def children(
    mover: Bitboard, other: Bitboard, squares: Vector
) -> tuple[Vector, Vector, Vector, Vector]:
    """After each move: the discs of the replier and of the mover, the replies, and a rating."""
    square = squares & SQUARES - 1
    disc = 1 << square
    flipped = flips_in_lanes(spread(mover, LANES), spread(other, LANES), square)
    replier, played = other ^ flipped, mover ^ flipped ^ disc
    replies = moves_in_lanes(replier, played)
    empty = ~(replier | played)
    odd = odd_quadrants(~(mover | other))
    rating = (
        count(disc & CORNERS) * _FOR_CORNER
        + count(disc & odd) * _FOR_ODD_QUADRANT
        + count(disc & ~neighbours(~(mover | other))) * _FOR_HOLE
        - count(replies) * _PER_REPLY
        - count(replies & CORNERS) * _PER_CORNER_REPLY
        - count(_touching(played) & empty) * _PER_OPENING
    )
    return replier, played, replies, where(squares == square, rating, NO_MOVE)


@kernel
def list_moves(
    reader: Reader, mover: Bitboard, other: Bitboard, legal: Bitboard
) -> tuple[int, int]:
    """Fill in the reader's list for this node, and give where it starts and ends."""
    start = SQUARES * count(~(mover | other))
    end = start + count(legal)
    for place in range(start, end, LANES):
        squares, legal = first_squares(legal)
        replier, played, replies, ratings = children(mover, other, squares)
        store(reader.square, place, squares)
        store(reader.replier, place, replier)
        store(reader.played, place, played)
        store(reader.replies, place, replies)
        store(reader.rating, place, ratings)
    return start, end


@kernel(inline=True)
def best_rated(reader: Reader, start: int, end: int) -> int:
    """A place in the list."""
    best = NO_MOVE * SQUARES
    for place in range(start, end, LANES):
        ranks = load(reader.rating, place, LANES) * SQUARES + load(LANE_NUMBERS, 0, LANES)
        best = max(best, greatest(ranks) + place - start)
    return start + (best & SQUARES - 1)
