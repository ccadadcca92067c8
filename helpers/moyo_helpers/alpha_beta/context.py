"""All that a search works in. It is allocated once, so that no node allocates."""

import functools
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.evaluation import MOST_VALUE
from moyo.kernels import kernel
from moyo.kernels.callbacks import call_kernel
from moyo.kernels.primitives import portable
from moyo_helpers.alpha_beta.game import Style
from moyo_helpers.alpha_beta.table import Table

MOVE_SLOTS = 16_381  # a prime, so that moves made of two squares spread evenly
KILLERS = 2
CLAIMS = 2**12
MOST_REPEATED = MOST_ADVISED = 256
MOST_BIAS = 4_000
STAGES, PROBCUT_DEPTHS, CHECKS = 16, 40, 2
SLOPE, OFFSET, SPREAD = range(3)


class Terms:
    """What the threads of a search have in common."""

    style: Style
    is_selective: bool
    scouts: bool  # whether moves after the first are tried with a null window
    has_company: bool  # whether there are several threads
    age: int  # of the table's new entries
    repeated_count: int
    repeated: Annotated[NDArray[np.int64], MOST_REPEATED]  # keys that the game has seen twice
    advised_count: int
    advised: Annotated[NDArray[np.int64], MOST_ADVISED, 2]  # moves of the root, and their biases
    probcut: Annotated[NDArray[np.float32], STAGES, PROBCUT_DEPTHS, CHECKS, 3]
    claims: Annotated[NDArray[np.int64], CLAIMS]  # the keys that some thread is searching


class Worker:
    """What one thread has counted and learned."""

    nodes: int
    node_limit: int  # lowered from outside to stop it
    depth: int  # at the root
    search: int  # the address of the kernel that searches a node
    history: Annotated[NDArray[np.int16], 2, MOVE_SLOTS]  # by side and move
    counters: Annotated[NDArray[np.int32], 2, MOVE_SLOTS]  # by side and the move to answer


class Frame:
    """One ply of the line being searched. `frame_for` gives the last five their types."""

    key: int
    side: int  # 0 for the side to move at the root, and 1 for the other
    move: int  # that led here ...
    flags: int  # ... and what the game said of it
    outcome: int
    is_in_danger: bool
    best: int
    best_move: int
    patience: int  # after trying this many moves, leave out the quiet ones
    stage: int  # of listing the moves
    count: int  # listed so far
    early: int  # listed before this stage
    cursor: int  # taken so far
    postponed_count: int
    killers: Annotated[NDArray[np.int32], KILLERS]
    position: Any
    state: Any  # the evaluator's
    moves: NDArray[np.int32]
    hints: NDArray[np.int32]
    postponed: NDArray[np.int32]


@functools.cache
def frame_for(position: type, state: type, most_moves: int) -> type:
    room = 2 * most_moves + KILLERS + 2  # the stages may list a move twice
    row = Annotated[NDArray[np.int32], room]
    fields = {"position": position, "state": state, "moves": row, "hints": row, "postponed": row}
    return type("Frame", (Frame,), {"__annotations__": fields})


class Context(NamedTuple):
    rules: Any
    weights: Any
    terms: Terms
    worker: Worker
    frames: Any  # by ply
    table: Table


@kernel(inline=True)
def is_stopped(worker: Worker) -> bool:
    return worker.nodes >= worker.node_limit


@kernel(inline=True)
def bias_of(terms: Terms, move: int) -> int:
    for index in range(terms.advised_count):
        if terms.advised[index, 0] == move:
            return int(terms.advised[index, 1])
    return 0


@portable
def biased(value: int, bias: int) -> int:
    """Advice makes no win better or worse."""
    return value + bias if abs(value) <= MOST_VALUE + MOST_BIAS else value


@kernel(inline=True)
def recurse(context: Context, ply: int, depth: int, alpha: int, beta: int) -> int:
    """Call `tree.search`, from one of the kernels that it calls."""
    return call_kernel(context.worker.search, (context, ply, depth, alpha, beta))
