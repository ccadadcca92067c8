"""Counting the lines of play, which checks the rules and times the kernels."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl.board import OCCURRENCES, Board
from moyo.games.tafl.moves import generate
from moyo.games.tafl.play import advance
from moyo.games.tafl.squares import ATTACKERS, MAX_MOVES
from moyo.games.tafl.state import State
from moyo.games.tafl.tables import IGNORED, Tables
from moyo.kernels import allocate_many, kernel

_DEPTH_AT_ONCE = 4


def perft(board: Board, depth: int) -> int:
    """The sequences of exactly this many plies. A finished game is not extended."""
    if depth == 0:
        return 1
    if depth == 1:
        return len(board.legal_moves())
    if depth > _DEPTH_AT_ONCE:  # in pieces, so that Ctrl-C is heard
        return sum(perft(board.play(move), depth - 1) for move in board.legal_moves())
    if board.over:
        return 0
    states, moves = allocate_many(State, depth), np.empty(depth * MAX_MOVES, np.int32)
    board.state(states[0])
    earlier = board.hashes()
    hashes = np.array(earlier + [0] * depth, np.int64)
    return _count(states, board.rules.tables, moves, hashes, len(earlier) - 1, 0)


@kernel
def _count(
    states: NDArray[np.void],
    tables: Tables,
    moves: NDArray[np.int32],
    hashes: NDArray[np.int64],
    root: int,
    ply: int,
) -> int:
    first = ply * MAX_MOVES
    end = generate(states[ply], tables, moves, first)
    if ply + 1 == len(states):
        return end - first
    total, child = 0, states[ply + 1]
    for index in range(first, end):
        states[ply + 1] = states[ply]
        advance(child, tables, moves[index])
        hashes[root + ply + 1] = child.hash
        seen = 0
        for earlier in range(root + ply + 2):
            seen += hashes[earlier] == child.hash
        is_repeated = seen >= OCCURRENCES and tables.repetition_winner[ATTACKERS] != IGNORED
        if not (child.ending or is_repeated):
            total += _count(states, tables, moves, hashes, root, ply + 1)
    return total
