"""The last three empty squares, with each order of filling them in a lane of its own.

It does more work than alpha-beta would, but has almost no branches for the processor to mispredict.
"""

from itertools import permutations

import numpy as np

from moyo.games.othello.bitboards import SQUARES, Bitboard, final_score, flips_in_lanes
from moyo.kernels import kernel
from moyo.kernels.bits import count, highest, lowest, without_lowest
from moyo.kernels.vectors import Vector, flags, greatest, load, pick, spread, where

LANES = 8
BYTE = 8

# By ply and lane: which of the three squares is played. Lanes pair up, sharing their first move.
_ORDERS = np.array((list(permutations(range(3))) * 2)[:LANES]).T.copy()
_PARTNERS = np.arange(LANES) ^ 1


@kernel(inline=True)
def unpack(packed: int, which: Vector) -> Vector:
    """In each lane, that byte of the word. It is the quickest way to fill lanes with squares."""
    return spread(packed, LANES) >> which * BYTE & 0xFF


@kernel
def last_three(mover: Bitboard, other: Bitboard) -> int:
    """The exact score."""
    empty = ~(mover | other)
    packed = lowest(empty) | lowest(without_lowest(empty)) << BYTE | highest(empty) << 2 * BYTE
    first = unpack(packed, load(_ORDERS, 0, LANES))
    second = unpack(packed, load(_ORDERS, LANES, LANES))
    third = unpack(packed, load(_ORDERS, 2 * LANES, LANES))
    sign = 1  # -1 after a pass
    while True:
        ours, theirs = spread(mover, LANES), spread(other, LANES)
        flipped = flips_in_lanes(ours, theirs, first)
        if flags(flipped != 0):
            scores = _last_two(ours ^ flipped ^ 1 << first, theirs ^ flipped, second, third)
            return sign * greatest(where(flipped != 0, scores, -SQUARES))
        if sign < 0:
            return final_score(other, mover)
        mover, other, sign = other, mover, -1


@kernel(inline=True)
def _last_two(ours: Vector, theirs: Vector, second: Vector, third: Vector) -> Vector:
    """Our score with the opponent to move, the same in both lanes of a pair."""
    partners = load(_PARTNERS, 0, LANES)
    reply = flips_in_lanes(theirs, ours, second)
    they_move = reply | pick(reply, partners) != 0
    flipped = where(they_move, reply, flips_in_lanes(ours, theirs, second))
    after = ours ^ flipped
    scores = _last_one(where(they_move, after, after | 1 << second), third, they_move)
    others = pick(scores, partners)
    is_legal, other_is_legal = flipped != 0, pick(flipped, partners) != 0
    # They take the lower of the two scores, and we the higher.
    prefers_other = other_is_legal & (~is_legal | they_move ^ (others > scores))
    lead = count(ours) - count(theirs)
    blocked = where(lead > 0, lead + 2, where(lead < 0, lead - 2, 0))
    return where(prefers_other, others, where(is_legal, scores, blocked))


@kernel(inline=True)
def _last_one(ours: Vector, square: Vector, our_turn: Vector) -> Vector:
    """Our score. If neither side can play on the square, it goes to the one that leads."""
    theirs = ~ours ^ 1 << square
    gain = count(flips_in_lanes(ours, theirs, square))
    loss = count(flips_in_lanes(theirs, ours, square))
    discs = count(ours)
    we_play = (gain != 0) & (our_turn | (loss == 0))
    unplayed = where(discs >= SQUARES // 2, discs + 1, discs)
    discs = where(we_play, discs + gain + 1, where(loss != 0, discs - loss, unplayed))
    return discs + discs - SQUARES
