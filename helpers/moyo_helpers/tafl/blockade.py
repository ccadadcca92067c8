"""A board's cordon, sealed corners and fort, from the regions and gaps of `walls`."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point
from moyo.games.tafl.board import Board
from moyo.games.tafl.rules import Escape
from moyo.games.tafl.squares import ATTACKERS, BORDER, DEFENDERS, EMPTY, SIDE, STEPS
from moyo.games.tafl.tables import GOAL, RIM
from moyo.games.tafl.types.cordon import Cordon
from moyo_helpers.tafl.walls import Mask, gaps, points_in, region


def read_cordon(board: Board) -> Cordon:
    king, tables = board.king, board.rules.tables
    if king is None or tables.marks[king] & GOAL:
        return Cordon()
    sides = np.frombuffer(board.squares, np.uint8) & SIDE
    unguarded = (sides == EMPTY) | (sides == DEFENDERS)
    fillable = (sides == EMPTY) & _may_stop(board, ATTACKERS)
    return Cordon(
        points_in(region(king, unguarded)),
        gaps(king, tables.marks & RIM != 0, unguarded, fillable),
        _sealed_corners(board, unguarded, sides == DEFENDERS),
        _fort_gaps(board, king, sides) if tables.forts and tables.marks[king] & RIM else None,
    )


def _may_stop(board: Board, piece: int) -> Mask:
    allowed = np.ones(len(board.squares), np.bool_)
    for square, zone in board.rules.special_squares.items():
        allowed[square] = piece in board.rules.zones[zone].may_stop
    return allowed


def _sealed_corners(board: Board, unguarded: Mask, defenders: Mask) -> tuple[Point, ...]:
    """An attacker next to a corner seals nothing, since it can be taken against it."""
    if board.rules.escape != Escape.CORNER:
        return ()
    return tuple(
        corner
        for corner in points_in(board.rules.tables.marks & GOAL != 0)
        if all(board[corner + step] & SIDE != ATTACKERS for step in STEPS)
        and not (region(corner, unguarded) & defenders).any()
    )


def _fort_gaps(board: Board, king: Point, sides: NDArray[np.integer]) -> tuple[Point, ...] | None:
    """The fewest, of those that leave him one square or another to move to."""
    passable = (sides != DEFENDERS) & (sides != BORDER)
    passable[king] = True
    options = []
    for room in (king + step for step in STEPS if board[king + step] == EMPTY):
        fillable = (sides == EMPTY) & _may_stop(board, DEFENDERS)
        fillable[room] = False
        options.append(gaps(king, sides == ATTACKERS, passable, fillable))
    return min((found for found in options if found is not None), key=len, default=None)
