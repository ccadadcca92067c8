"""Influence: how much of a claim each side has on each point.

It spreads from the stones as heat does, and fades as it goes, though hardly at all along the edge.
A stone radiates for its owner as far as it is likely to live, and otherwise for the opponent.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go import BLACK, EDGE, EMPTY, WHITE, Board, Safety
from moyo.games.go.grid import other
from moyo.games.go.points import POINTS, STEPS, STRIDE
from moyo.kernels import allocate, kernel

# By line, the last for all further in: the share that a point keeps of its neighbours' influence.
_KEPT = (1.0, 0.975, 0.96, 0.88)
_SWEEPS = 12
_LOCAL_SWEEPS, _LOCAL_ROWS = 5, 4


class Field:
    # Given.
    width: int
    height: int
    colour: Annotated[NDArray[np.uint8], POINTS]
    strength: Annotated[NDArray[np.float32], POINTS]  # by stone: its chance of living
    # Found.
    reach: Annotated[NDArray[np.float32], 3, POINTS]  # by colour and point, from 0 to 1
    kept: Annotated[NDArray[np.float32], POINTS]  # of the neighbours' sum


def field_of(board: Board, strength: NDArray[np.float32] | float = 1.0) -> Field:
    """The influence of stones of this strength."""
    field = allocate(Field)
    field.width, field.height = board.width, board.height
    field.colour[:], field.strength[:] = np.frombuffer(board.stones, np.uint8), strength
    spread(field)
    return field


def field_around(board: Board, safety: Safety | None) -> Field:
    strength = np.ones(POINTS, np.float32)
    if safety and safety.groups:
        stones = [stone for group in safety for stone in group.stones]
        strength[stones] = [group.strength for group in safety for _ in group.stones]
    return field_of(board, strength)


def ownership_of(board: Board, lead: NDArray[np.float32]) -> NDArray[np.float32]:
    """From Black's lead in influence. On an empty point a lead tends to grow."""
    is_empty = np.frombuffer(board.stones, np.uint8) == EMPTY
    return np.where(is_empty, np.tanh(lead) / np.tanh(1), lead).astype(np.float32)


@kernel
def spread(field: Field) -> None:
    for point in range(POINTS):
        colour = field.colour[point]
        field.reach[BLACK, point] = field.reach[WHITE, point] = field.kept[point] = 0
        if colour == EMPTY:
            field.kept[point] = _kept(field, point)
        elif colour != EDGE:
            _place(field, point, colour, field.strength[point])
    _relax(field, STRIDE, POINTS - STRIDE, _SWEEPS)


@kernel
def add_stone(field: Field, point: int, player: int, strength: float) -> None:
    """A quick guess at the influence after a move that captures nothing."""
    _place(field, point, player, strength)
    first, last = point - _LOCAL_ROWS * STRIDE, point + _LOCAL_ROWS * STRIDE
    _relax(field, max(first, STRIDE), min(last, POINTS - STRIDE), _LOCAL_SWEEPS)


@kernel(inline=True)
def _place(field: Field, point: int, player: int, strength: float) -> None:
    field.colour[point], field.strength[point] = player, strength
    field.reach[player, point], field.reach[other(player), point] = strength, 1 - strength


@kernel
def _relax(field: Field, first: int, last: int, sweeps: int) -> None:
    # Like the squares of a chessboard, by turns, so that no direction is favoured.
    for sweep in range(2 * sweeps):
        for point in range(first + (first + sweep) % 2, last, 2):
            if field.colour[point] == EMPTY:
                black = white = 0.0
                for step in STEPS:
                    black += field.reach[BLACK, point + step]
                    white += field.reach[WHITE, point + step]
                field.reach[BLACK, point] = field.kept[point] * black
                field.reach[WHITE, point] = field.kept[point] * white


@kernel
def _kept(field: Field, point: int) -> float:
    line = min(line_at(field, point), len(_KEPT))
    neighbours = 0
    for step in STEPS:
        neighbours += field.colour[point + step] != EDGE
    return _KEPT[line - 1] / neighbours


@kernel(inline=True)
def line_at(field: Field, point: int) -> int:
    row, column = divmod(point, STRIDE)
    return min(row, column, field.height + 1 - row, field.width + 1 - column)
