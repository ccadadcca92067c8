"""A rule set as areas: where the pieces may go, and which squares are against them."""

import functools
import itertools
from collections.abc import Iterable
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl.rules import Rules
from moyo.games.tafl.squares import (
    ATTACKERS,
    COLUMN,
    DEFENDERS,
    LINES,
    OPEN,
    RANK,
    ROW_SHIFT,
    SQUARES,
    THE_KING,
    square_at,
    squares_of,
)
from moyo.games.tafl.tables import GOAL, RIM, Tables
from moyo.kernels import allocate
from moyo_helpers.tafl.areas import RANKS

HIS_MAJESTY = 0  # in place of a side: the king
SYMMETRIES = 8


class Terrain:
    """Each side is taken to be soldiers, so the areas guide a search and prove nothing."""

    tables: Tables
    square_share: float  # of the board
    squares: Annotated[NDArray[np.uint32], RANKS]
    edge: Annotated[NDArray[np.uint32], RANKS]
    exits: Annotated[NDArray[np.uint32], RANKS]
    passable: Annotated[NDArray[np.uint32], 3, RANKS]  # by side, or HIS_MAJESTY
    habitable: Annotated[NDArray[np.uint32], 3, RANKS]
    hostile: Annotated[NDArray[np.uint32], 3, RANKS]  # while they are empty
    king_speed: int  # squares, or 0 if the board is his limit
    has_leaps: bool  # as `dangers.has_leaps` finds for the board being searched


@functools.lru_cache(maxsize=32)
def terrain_of(rules: Rules, has_leaps: bool = False) -> Terrain:
    terrain, tables, squares = allocate(Terrain), rules.tables, squares_of(rules.size)
    terrain.tables, terrain.square_share = tables, 1 / len(squares)
    board = terrain.squares = _area(squares)
    terrain.edge = _area(np.flatnonzero(tables.marks & RIM))
    terrain.exits = _area(np.flatnonzero(tables.marks & GOAL))
    for who, piece in ((HIS_MAJESTY, THE_KING), (ATTACKERS, ATTACKERS), (DEFENDERS, DEFENDERS)):
        terrain.passable[who, :LINES] = board[:LINES] & ~tables.walls[piece, OPEN, RANK]
        terrain.habitable[who, :LINES] = tables.stops[piece, OPEN, RANK]
        terrain.hostile[who] = _area(np.flatnonzero(tables.hostile >> piece & 1))
    speed = tables.speed[THE_KING]
    terrain.king_speed = speed if speed < rules.size - 1 else 0
    terrain.has_leaps = has_leaps
    return terrain


def _area(squares: Iterable[int]) -> NDArray[np.uint32]:
    masks = np.zeros(RANKS, np.uint32)
    for square in map(int, squares):
        masks[square >> ROW_SHIFT] |= 1 << (square & COLUMN)
    return masks


@functools.lru_cache(maxsize=32)
def symmetries_of(rules: Rules) -> NDArray[np.int16]:
    """By symmetry and square: where it goes. Only those that keep the special squares in place."""
    grid = np.array([[square_at(f, r) for f in range(rules.size)] for r in range(rules.size)])
    images = np.tile(np.arange(SQUARES, dtype=np.int16), (SYMMETRIES, 1))
    for image, (flipped, turns) in zip(images, itertools.product((grid, grid.T), range(4))):  # noqa: B905
        image[grid] = np.rot90(flipped, turns)
    zones = rules.tables.zone
    return images[(zones[images] == zones).all(axis=1)]  # type: ignore[no-any-return]
