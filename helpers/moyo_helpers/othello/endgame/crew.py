"""How threads share a search without ever waiting for each other.

All start at the root, and share the table. Each shows the path that it is on. Once a node's first
move has failed, a thread puts off any move that another is inside (as in ABDADA). A thread that
finishes a node recalls any other that is still in it, which then finds the result in the table.
These are only hints: one that is lost or stale costs time, and never changes a score.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.othello.bitboards import SQUARES
from moyo.kernels import atomics, kernel
from moyo_helpers.othello.endgame.reader import Reader

MOST_THREADS = 64
SHARED_EMPTIES = 12  # smaller nodes are finished before sharing them would pay

_ROW = 2 * SQUARES  # for each thread: a key for each number of empties, then its recall
_RECALL = _ROW - 1


class Crew:
    size: int
    stop: Annotated[NDArray[np.int64], 1]
    paths: Annotated[NDArray[np.int64], MOST_THREADS * _ROW]


@kernel(inline=True)
def forget_recall(reader: Reader, crew: Crew) -> None:
    atomics.write(crew.paths, reader.number * _ROW + _RECALL, 0)


@kernel(inline=True)
def is_stopped(reader: Reader, crew: Crew) -> bool:
    if atomics.read(crew.stop, 0) or reader.nodes >= reader.node_limit:
        reader.leaving = SQUARES
    return reader.leaving == SQUARES


@kernel(inline=True)
def must_leave(reader: Reader, crew: Crew, empties: int) -> bool:
    if empties < SHARED_EMPTIES:
        return False
    recall = atomics.read(crew.paths, reader.number * _ROW + _RECALL)
    if recall:
        forget_recall(reader, crew)
    if not is_stopped(reader, crew) and recall >= empties:
        reader.leaving = recall
    return reader.leaving != 0


@kernel(inline=True)
def enter(reader: Reader, crew: Crew, empties: int, key: int) -> None:
    """Show which node this thread is in, or 0 for none."""
    if empties >= SHARED_EMPTIES:
        atomics.write(crew.paths, reader.number * _ROW + empties, key)


@kernel(inline=True)
def leave(reader: Reader, crew: Crew, empties: int, key: int) -> None:
    """The node is finished, so recall any thread that is still in it."""
    if empties < SHARED_EMPTIES:
        return
    enter(reader, crew, empties, 0)
    for row in range(0, crew.size * _ROW, _ROW):
        is_inside = atomics.read(crew.paths, row + empties) == key
        if is_inside and atomics.read(crew.paths, row + _RECALL) < empties:
            atomics.write(crew.paths, row + _RECALL, empties)


@kernel(inline=True)
def is_busy(crew: Crew, empties: int, key: int) -> bool:
    found = False
    for thread in range(crew.size):
        found |= atomics.read(crew.paths, thread * _ROW + empties) == key
    return found
