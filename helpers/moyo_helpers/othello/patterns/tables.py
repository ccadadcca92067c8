"""Valuing a position by its patterns.

A pattern's row in the tables is not one weight but 32 *traits*, whose meanings are learned. In each
view the rows are added up, and a trait counts only where its sum is above zero. So the worth of a
corner can hang on the edge beside it, and on who may move there. The phase of the game then says
what each trait is worth.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from moyo.games.othello.bitboards import SQUARES, SYMMETRIES, Bitboard, final_score, moves
from moyo.games.othello.discs import DISC, MOST_LEAD, Discs
from moyo.kernels import kernel
from moyo.kernels.bits import count
from moyo.kernels.vectors import load, resize, total, where
from moyo_helpers.othello.patterns.shapes import (
    ACCESS_PICTURES,
    ACCESS_SHAPES,
    COMMON_ROWS,
    DISC_PICTURES,
    DISC_SHAPES,
    MOVER_MOBILITY,
    OTHER_MOBILITY,
    PHASES,
    ROWS,
    TRAITS,
    rows_read,
)

WORTH_BITS = 8  # of a worth, that are finer than the evaluator's unit


class Tables:
    rows: Annotated[NDArray[np.int8], ROWS, TRAITS]
    common: Annotated[NDArray[np.int16], COMMON_ROWS, TRAITS]  # the first rows, which run larger
    worths: Annotated[NDArray[np.int32], PHASES, TRAITS]


@kernel
def value_of(tables: Tables, mover: Bitboard, other: Bitboard) -> int:
    """The mover's lead, with `DISC` to a disc."""
    mover_moves, other_moves = moves(mover, other), moves(other, mover)
    if not mover_moves:
        return -value_of(tables, other, mover) if other_moves else DISC * final_score(mover, other)
    discs = rows_read(mover, other, DISC_PICTURES)
    access = rows_read(mover_moves, other_moves, ACCESS_PICTURES)
    phase = SQUARES - count(mover | other)
    common = (
        load(tables.common, phase * TRAITS, TRAITS)
        + load(tables.common, (MOVER_MOBILITY + count(mover_moves)) * TRAITS, TRAITS)
        + load(tables.common, (OTHER_MOBILITY + count(other_moves)) * TRAITS, TRAITS)
    )
    traits = common & 0
    for view in range(SYMMETRIES):
        seen = common
        for shape in range(DISC_SHAPES):
            seen += resize(load(tables.rows, discs[view * DISC_SHAPES + shape], TRAITS), 16)
        for shape in range(ACCESS_SHAPES):
            seen += resize(load(tables.rows, access[view * ACCESS_SHAPES + shape], TRAITS), 16)
        traits += where(seen > 0, seen, 0)
    value = total(resize(traits, 32) * load(tables.worths, phase * TRAITS, TRAITS)) >> WORTH_BITS
    return max(-MOST_LEAD, min(value, MOST_LEAD))


@kernel(inline=True)
def evaluate(tables: Tables, discs: Discs, state: Any) -> int:
    return value_of(tables, discs.mover, discs.other)
