"""Evaluation: the written worth of a position's terms, and a small network's correction of it.

The network's one hidden layer is a sum of rows of weights: one for each term's count, one for the
king's square, and two for each piece, by its square and by its bearing from the king. The board is
first turned so that the king is in one eighth of it. A move changes four rows of the sum.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.evaluation import MOST_VALUE, Evaluation
from moyo.games.tafl.rules import Rules
from moyo.games.tafl.squares import (
    ATTACKERS,
    COLUMN,
    DEFENDERS,
    MAX_SIZE,
    RANK,
    ROW_SHIFT,
    SQUARES,
    destination,
    origin,
    square_on,
)
from moyo.games.tafl.state import State
from moyo.kernels import allocate, kernel
from moyo.kernels.bits import lowest
from moyo.kernels.structs import allocate_large
from moyo.kernels.vectors import Vector, load, resize, store, total, where
from moyo_helpers.tafl.terms import LEVELS, TERMS, measure
from moyo_helpers.tafl.terrain import Terrain, symmetries_of, terrain_of
from moyo_helpers.tafl.written import worth_under

HIDDEN = 32
FRACTION = 9  # bits of a hidden unit
ONE = 1 << FRACTION
WINNING = 600  # the written value counts again from this lead, and in full from twice as much
TERM_ROWS = 2 * TERMS * LEVELS  # by the side to move, term and count
PLANES = 5  # of rows by cell: the king, and each side's squares and bearings
_MOST_ROWS = TERM_ROWS + PLANES * (2 * MAX_SIZE - 1) ** 2


class Learned(NamedTuple):
    """A network. Its output is the sum of `squared * clip(unit, 0, 1) ** 2 + linear * unit`."""

    rows: NDArray[np.int16]
    squared: NDArray[np.int16]  # by the side to move and unit
    linear: NDArray[np.int16]
    worth: NDArray[np.int16]  # the written evaluator that it corrects


class Layout:
    """Cells number the squares so that the difference of two is their bearing."""

    plane: int  # how many rows each has
    symmetry: Annotated[NDArray[np.uint8], SQUARES]  # by the king's square
    cells: Annotated[NDArray[np.int16], 8, SQUARES]  # by symmetry and square


class Weights:
    rows: Annotated[NDArray[np.int16], _MOST_ROWS, HIDDEN]
    squared: Annotated[NDArray[np.int32], 3, HIDDEN]
    linear: Annotated[NDArray[np.int32], 3, HIDDEN]
    worth: Annotated[NDArray[np.int16], 3, TERMS, LEVELS]
    is_learned: bool
    layout: Layout
    terrain: Terrain


class Hidden:
    pieces: Annotated[NDArray[np.int16], HIDDEN]  # the sum of their rows


def evaluation_of(rules: Rules, learned: Learned | None, name: str) -> Evaluation:
    """With no network it is the written evaluator. Both share their compiled code."""
    weights = allocate_large(Weights)
    weights.terrain = terrain_of(rules)
    weights.worth = learned.worth if learned else worth_under(rules)
    if learned:
        weights.is_learned, weights.layout = True, layout_of(rules)
        weights.rows[: len(learned.rows)] = learned.rows
        weights.squared[ATTACKERS:], weights.linear[ATTACKERS:] = learned.squared, learned.linear
    return Evaluation(evaluate, weights, Hidden, refresh, update, name)


def row_count(rules: Rules) -> int:
    return TERM_ROWS + PLANES * (2 * rules.size - 1) ** 2


def layout_of(rules: Rules) -> Layout:
    layout, images, span = allocate(Layout), symmetries_of(rules), 2 * rules.size - 1
    layout.plane = span**2
    layout.symmetry = images.argmin(axis=0)
    layout.cells[: len(images)] = ((images >> ROW_SHIFT) - 1) * span + (images & COLUMN) - 1
    return layout


@kernel(inline=True)
def term_row(to_move: int, term: int, count: int) -> int:
    return ((to_move - ATTACKERS) * TERMS + term) * LEVELS + count


@kernel(inline=True)
def king_row(layout: Layout, king: int) -> int:
    return TERM_ROWS + int(layout.cells[layout.symmetry[king], king])


@kernel(inline=True)
def piece_rows(layout: Layout, king: int, side: int, square: int) -> tuple[int, int]:
    cell = layout.cells[layout.symmetry[king], square]
    bearing = cell - layout.cells[layout.symmetry[king], king] + layout.plane // 2
    first = TERM_ROWS + (2 * side - 1) * layout.plane
    return first + cell, first + layout.plane + bearing


@kernel(inline=True)
def _row(weights: Weights, row: int) -> Vector:
    return load(weights.rows, row * HIDDEN, HIDDEN)


@kernel(inline=True)
def _piece(weights: Weights, king: int, side: int, square: int) -> Vector:
    by_square, by_bearing = piece_rows(weights.layout, king, side, square)
    return _row(weights, by_square) + _row(weights, by_bearing)


@kernel
def refresh(weights: Weights, state: State, hidden: Hidden) -> None:
    if not weights.is_learned or state.ending:
        return
    units = _row(weights, king_row(weights.layout, state.king))
    for side in range(ATTACKERS, DEFENDERS + 1):
        for row in range(1, weights.terrain.tables.size + 1):
            men = state.lines[side, RANK, row] & -1  # as a signed word
            while men:
                units += _piece(weights, state.king, side, square_on(RANK, row, lowest(men)))
                men &= men - 1
    store(hidden.pieces, 0, units)


@kernel(inline=True)
def update(
    weights: Weights, before: State, move: int, after: State, old: Hidden, new: Hidden
) -> None:
    if after.taken or after.king != before.king:
        refresh(weights, after, new)
    elif weights.is_learned:
        arrives = _piece(weights, after.king, before.to_move, destination(move))
        leaves = _piece(weights, after.king, before.to_move, origin(move))
        store(new.pieces, 0, load(old.pieces, 0, HIDDEN) + arrives - leaves)


@kernel
def evaluate(weights: Weights, state: State, hidden: Hidden) -> int:
    terms, to_move = measure(weights.terrain, state), state.to_move
    written, units = 0, load(hidden.pieces, 0, HIDDEN)
    for term in range(TERMS):
        written += weights.worth[to_move, term, terms[term]]
        units += _row(weights, term_row(to_move, term, terms[term]))
    value = written
    if weights.is_learned:
        value = _finishing(written + _output(weights, to_move, resize(units, 32)), written)
    value = max(-MOST_VALUE, min(value, MOST_VALUE))
    return value if to_move == DEFENDERS else -value


@kernel(inline=True)
def _output(weights: Weights, to_move: int, units: Vector) -> int:
    clipped = where(units > 0, where(units < ONE, units, ONE), 0)
    squares = (clipped * clipped >> FRACTION) * load(weights.squared, to_move * HIDDEN, HIDDEN)
    return total(squares + units * load(weights.linear, to_move * HIDDEN, HIDDEN)) >> FRACTION


@kernel(inline=True)
def _finishing(value: int, written: int) -> int:
    """Won positions all look alike to a network. The written value shows how to get on."""
    sign = 1 if value > 0 else -1
    sureness = max(0, min(abs(value) - WINNING, WINNING))
    return value + sign * (sureness * max(sign * written - abs(value) // 2, 0) // WINNING)
