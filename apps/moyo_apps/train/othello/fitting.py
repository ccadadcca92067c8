"""The pattern tables in floats, and how they learn: by gradient descent, a lesson at a time."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from moyo.arrays import Arrays
from moyo.games.othello.bitboards import SQUARES, SYMMETRIES, moves
from moyo.games.othello.discs import DISC
from moyo.kernels import kernel
from moyo.kernels.bits import count, prefetch
from moyo.kernels.rows import Row, blank, dot, load, store, where_positive
from moyo.kernels.structs import allocate_large
from moyo_apps.train.othello.lessons import Lesson, Lessons
from moyo_helpers.othello.patterns import shapes
from moyo_helpers.othello.patterns.shapes import (
    ACCESS_PICTURES,
    ACCESS_SHAPES,
    COMMON_ROWS,
    DISC_PICTURES,
    DISC_SHAPES,
    PHASES,
    ROWS,
    TRAITS,
)
from moyo_helpers.othello.patterns.tables import WORTH_BITS

ROW_RATE, COMMON_RATE, WORTH_RATE = 0.02, 2e-4, 2e-5
FAMILIAR = 30.0  # a row that has been read more often than this learns ever more slowly
OUTLIER = 12.0  # discs; a larger error counts as no more
FIRST_SPREAD, FIRST_WORTH = 0.01, 0.35

# A phase's worths are its own plus those of the knots on either side, which smooths them.
KNOT_SPACING = 8
KNOTS = PHASES // KNOT_SPACING + 2

# Rounding to bytes. Coarse steps cost next to nothing, and make the file small.
STEPS, UNCLIPPED = 60, 0.9995  # so many steps reach this quantile of each trait
MOST_COMMON = 900  # so that the sum over all views fits 16 bits

_SHAPES = DISC_SHAPES + ACCESS_SHAPES
_PATTERNS = SYMMETRIES * _SHAPES
_PLACES = _PATTERNS + 3  # then the common rows, with the phase first

Places = NDArray[np.int64]


class Student:
    rows: Annotated[NDArray[np.float32], ROWS, TRAITS]
    worths: Annotated[NDArray[np.float32], PHASES + KNOTS, TRAITS]
    views: Annotated[NDArray[np.float32], SYMMETRIES, TRAITS]  # of the last position
    reads: Annotated[NDArray[np.float32], ROWS]
    places: Annotated[NDArray[np.int64], 2, _PLACES]  # the rows of this lesson, and of the next


def new_student(chance: np.random.Generator) -> Any:
    """Half of the traits start as assets, and half as liabilities."""
    student = allocate_large(Student)
    student.rows[:] = chance.normal(0, FIRST_SPREAD, student.rows.shape)
    student.worths[PHASES:] = FIRST_WORTH * (-1) ** np.arange(TRAITS)
    return student


def rounded(rows: NDArray[np.float32], worths: NDArray[np.float32]) -> Arrays:
    """The fields of `Tables`."""
    reach = np.quantile(np.abs(rows[COMMON_ROWS::7]), UNCLIPPED, axis=0)
    scale = np.minimum(STEPS / reach, MOST_COMMON / np.abs(rows[:COMMON_ROWS]).max(axis=0))
    knot, beyond = np.divmod(np.arange(PHASES), KNOT_SPACING)
    share = beyond[:, None] / KNOT_SPACING
    smooth = (1 - share) * worths[PHASES + knot] + share * worths[PHASES + knot + 1]
    by_phase = (worths[:PHASES] + smooth) / scale * (DISC << WORTH_BITS)
    steps, most = np.rint(rows * scale), np.iinfo(np.int8).max
    return {
        "rows": steps.clip(-most, most).astype(np.int8),
        "common": steps[:COMMON_ROWS].astype(np.int16),
        "worths": np.rint(by_phase).astype(np.int32),
    }


@kernel
def study(student: Student, lessons: Lessons, pace: float) -> None:
    """`pace` scales every rate."""
    for number in range(len(lessons) + 1):
        if number < len(lessons):  # its rows come from memory while the one before is learned
            _find_rows(student, lessons[number], student.places[number % 2])
        if number:
            _learn(student, student.places[(number - 1) % 2], lessons[number - 1].lead, pace)


@kernel
def _find_rows(student: Student, lesson: Lesson, places: Places) -> None:
    mover, other = lesson.mover, lesson.other
    mover_moves, other_moves = moves(mover, other), moves(other, mover)
    discs = shapes.rows_read(mover, other, DISC_PICTURES)
    access = shapes.rows_read(mover_moves, other_moves, ACCESS_PICTURES)
    for view in range(SYMMETRIES):
        for shape in range(DISC_SHAPES):
            start = discs[view * DISC_SHAPES + shape]
            places[view * _SHAPES + shape] = start // TRAITS
            prefetch(student.rows, start)
            prefetch(student.rows, start + TRAITS // 2)
        for shape in range(ACCESS_SHAPES):
            start = access[view * ACCESS_SHAPES + shape]
            places[view * _SHAPES + DISC_SHAPES + shape] = start // TRAITS
    places[_PATTERNS] = SQUARES - count(mover | other)
    places[_PATTERNS + 1] = shapes.MOVER_MOBILITY + count(mover_moves)
    places[_PATTERNS + 2] = shapes.OTHER_MOBILITY + count(other_moves)


@kernel
def _learn(student: Student, places: Places, lead: float, pace: float) -> None:
    rows, worths, phase = student.rows, student.worths, places[_PATTERNS]
    common = traits = shared = blank()
    for place in range(_PATTERNS, _PLACES):
        common += load(rows, places[place])
    for view in range(SYMMETRIES):
        seen = common
        for shape in range(_SHAPES):
            seen += load(rows, places[view * _SHAPES + shape])
        store(student.views, view, seen)
        traits += where_positive(seen, seen)
    knot, share = PHASES + phase // KNOT_SPACING, phase % KNOT_SPACING / KNOT_SPACING
    worth = load(worths, phase) + load(worths, knot) * (1 - share) + load(worths, knot + 1) * share
    step = pace * max(-OUTLIER, min(lead - dot(traits, worth), OUTLIER))

    for view in range(SYMMETRIES):
        slope = where_positive(load(student.views, view), worth * step)
        shared += slope
        for shape in range(_SHAPES):
            row = places[view * _SHAPES + shape]
            student.reads[row] += np.float32(1 / FAMILIAR)
            _add(
                rows, row, slope * (ROW_RATE / np.sqrt(np.sqrt(np.float32(1) + student.reads[row])))
            )
    for place in range(_PATTERNS, _PLACES):
        _add(rows, places[place], shared * COMMON_RATE)
    for row, part in ((phase, 1.0), (knot, 1 - share), (knot + 1, share)):
        _add(worths, row, traits * (part * step * WORTH_RATE))


@kernel(inline=True)
def _add(table: NDArray[np.float32], row: int, change: Row) -> None:
    store(table, row, load(table, row) + change)
