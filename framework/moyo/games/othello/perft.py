"""Counts the lines of play to a depth, to check and to time the rules."""

from moyo.games.othello.bitboards import Bitboard, flips, moves
from moyo.kernels import kernel
from moyo.kernels.bits import bit, count, lowest, without_lowest


def perft(mover: Bitboard, other: Bitboard, depth: int) -> int:
    """A forced pass takes a ply, and a game that ends before the depth is one leaf."""
    return _leaves(mover, other, depth) if depth > 0 else 1


@kernel
def _leaves(mover: Bitboard, other: Bitboard, depth: int) -> int:
    legal = moves(mover, other)
    if depth == 1:
        return max(count(legal), 1)
    if not legal:
        return _leaves(other, mover, depth - 1) if moves(other, mover) else 1
    leaves = 0
    while legal:
        square = lowest(legal)
        legal = without_lowest(legal)
        flipped = flips(mover, other, square)
        replier, played = other ^ flipped, mover ^ flipped ^ bit(square)
        if depth == 2:
            leaves += max(count(moves(replier, played)), 1)
        else:
            leaves += _leaves(replier, played, depth - 1)
    return leaves
