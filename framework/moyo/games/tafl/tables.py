"""A rule set worked out into tables, so that one compiled kernel plays every variant."""

import functools
from collections.abc import Iterable
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import NOBODY
from moyo.games.tafl.notation import PIECE_OF
from moyo.games.tafl.rules import (
    UNLIMITED,
    Arms,
    Escape,
    Repetition,
    Rules,
    Strength,
)
from moyo.games.tafl.squares import (
    ATTACKERS,
    BORDER,
    COLUMN,
    CORNER,
    DEFENDERS,
    FILE,
    GUARD,
    KIND,
    KING,
    LINES,
    MAX_SIZE,
    PIECES,
    RANK,
    ROW_SHIFT,
    SIDE,
    SQUARES,
    STEPS,
    THRONE,
    ZONES,
    squares_of,
)
from moyo.kernels import allocate

RIM, GOAL, STRONG = 1, 2, 4  # on the edge; the king escapes here; he must be surrounded here
IGNORED = -1  # in place of a repetition's winner


class Tables:
    """Sets of pieces have a bit for each piece. Masks of a line have a bit for each place in it."""

    size: int
    encirclement: bool
    forts: bool
    linnaean: bool
    needs_flank: bool
    edge_takes_king: bool
    shieldwall: int  # a Shieldwall
    berserk: int  # a Berserk
    hammers: int  # the pieces that capture by moving
    repetition_winner: Annotated[NDArray[np.int8], 3]  # by the side that makes the repetition
    speed: Annotated[NDArray[np.uint8], PIECES]
    jump: Annotated[NDArray[np.uint8], PIECES]  # a Jump
    anvil: Annotated[NDArray[np.uint32], PIECES]  # the pieces that can be taken against this one
    zone: Annotated[NDArray[np.uint8], SQUARES]
    marks: Annotated[NDArray[np.uint8], SQUARES]
    hostile: Annotated[NDArray[np.uint32], SQUARES]  # the pieces that can be taken against it
    hostile_occupied: Annotated[NDArray[np.uint32], SQUARES]  # ... while something stands on it
    goals: Annotated[NDArray[np.uint32], 2, LINES]  # by axis and line
    # By piece, the zone that it starts from, axis and line: where it may not pass, and may stop.
    walls: Annotated[NDArray[np.uint32], PIECES, ZONES, 2, LINES]
    stops: Annotated[NDArray[np.uint32], PIECES, ZONES, 2, LINES]
    keys: Annotated[NDArray[np.int64], PIECES, SQUARES]  # for hashing


def tabulate(rules: Rules) -> Tables:
    tables = allocate(Tables)
    tables.size, tables.keys = rules.size, _keys()
    tables.encirclement, tables.forts = rules.encirclement, rules.edge_forts
    tables.linnaean, tables.berserk = rules.linnaean, rules.berserk
    tables.shieldwall, tables.needs_flank = rules.shieldwall, rules.shieldwall_needs_flank
    tables.edge_takes_king = rules.king_strength == Strength.MIDDLEWEIGHT
    for maker in (ATTACKERS, DEFENDERS):
        tables.repetition_winner[maker] = repetition_winner(rules, maker)
    _tabulate_pieces(rules, tables)
    _tabulate_squares(rules, tables)
    _tabulate_movement(rules, tables)
    return tables


def repetition_winner(rules: Rules, maker: int) -> int:
    if rules.defenders_must_vary:
        return ATTACKERS
    return {
        Repetition.DRAW: NOBODY,
        Repetition.IGNORED: IGNORED,
        Repetition.MAKER_WINS: maker,
        Repetition.MAKER_LOSES: ATTACKERS + DEFENDERS - maker,
    }[rules.repetition]


def _tabulate_pieces(rules: Rules, tables: Tables) -> None:
    for piece in PIECE_OF.values():
        speed = rules.speed_of(piece)
        tables.speed[piece] = MAX_SIZE if speed == UNLIMITED else min(speed, MAX_SIZE)
        tables.jump[piece] = rules.jump_of(piece)
        arms = {KING: rules.king_arms, GUARD: Arms.UNARMED}.get(piece & KIND, Arms.ARMED)
        if arms in (Arms.ARMED, Arms.HAMMER):
            tables.hammers |= 1 << piece
        if arms in (Arms.ARMED, Arms.ANVIL):
            tables.anvil[piece] = sum(1 << foe for foe in PIECE_OF.values() if (foe ^ piece) & SIDE)


def _tabulate_squares(rules: Rules, tables: Tables) -> None:
    zones, marks = tables.zone, tables.marks
    for square, zone in rules.special_squares.items():
        empty = rules.zones[zone].hostile_to
        occupied = rules.occupied_throne_hostile_to if zone == THRONE else empty
        zones[square] = zone
        tables.hostile[square] = sum(1 << piece for piece in empty)
        tables.hostile_occupied[square] = sum(1 << piece for piece in occupied)
    for square in squares_of(rules.size):
        on_rim = any(rules.start[square + step] == BORDER for step in STEPS)
        is_goal = on_rim if rules.escape == Escape.EDGE else rules.zone_of(square) == CORNER
        at_throne = any(rules.zone_of(square + step) == THRONE for step in (0, *STEPS))
        is_strong = {Strength.WEAK: False, Strength.STRONG_AT_THRONE: at_throne}.get(
            rules.king_strength, True
        )
        marks[square] = RIM * on_rim | GOAL * is_goal | STRONG * is_strong
    tables.goals = _masks(np.flatnonzero(marks & GOAL).tolist())


def _tabulate_movement(rules: Rules, tables: Tables) -> None:
    board = _masks(squares_of(rules.size))
    walls, stops = tables.walls, tables.stops
    walls[:], stops[:] = ~board, board
    for number, zone in rules.zones.items():
        inside = _masks([square for square, its in rules.special_squares.items() if its == number])
        for piece in PIECE_OF.values():
            for home in range(ZONES):
                is_admitted = home == number or piece in zone.may_enter
                if not (is_admitted and piece in zone.may_pass):
                    walls[piece, home] |= inside
                if not (is_admitted and piece in zone.may_stop):
                    stops[piece, home] &= ~inside


def _masks(squares: Iterable[int]) -> NDArray[np.uint32]:
    masks = np.zeros((2, LINES), np.uint32)
    for square in squares:
        row, column = square >> ROW_SHIFT, square & COLUMN
        masks[RANK, row] |= 1 << column
        masks[FILE, column] |= 1 << row
    return masks


@functools.cache
def _keys() -> NDArray[np.int64]:
    return np.random.PCG64(0).random_raw((PIECES, SQUARES)).view(np.int64)
