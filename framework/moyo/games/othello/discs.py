"""A position as kernels take it."""

from moyo.games.othello.bitboards import Bitboard
from moyo.kernels import allocate

DISC = 128  # what a lead of one disc is worth to an evaluator


class Discs:
    mover: int
    other: int


def discs_of(mover: Bitboard, other: Bitboard) -> Discs:
    discs = allocate(Discs)
    discs.mover, discs.other = mover, other
    return discs
