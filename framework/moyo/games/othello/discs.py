"""A position as kernels take it."""

from moyo.games.othello.bitboards import SQUARES, Bitboard
from moyo.kernels import allocate

DISC = 128  # what a lead of one disc is worth to an evaluator
MOST_LEAD = SQUARES * DISC - 1  # only a finished game is worth every disc


class Discs:
    mover: int
    other: int


def discs_of(mover: Bitboard, other: Bitboard) -> Discs:
    discs = allocate(Discs)
    discs.mover, discs.other = mover, other
    return discs
