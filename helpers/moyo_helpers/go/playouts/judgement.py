"""From an evaluator's ownership to dead stones and a score."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from moyo.games.go import BLACK, WHITE, Board, Leaves, Safety
from moyo.games.go.leaf import leaves_of
from moyo.games.go.scoring import connected

Evaluate = Callable[[Leaves], None]


def judge(board: Board, evaluate: Evaluate, seed: int, playouts: int) -> Safety:
    ownership = _ownership(board, evaluate, seed, playouts)
    dead = [
        chain[0]
        for player, sign in ((BLACK, 1), (WHITE, -1))
        for chain in connected(p for p in board.points if board[p] == player)
        if sign * ownership[chain].mean() < -0.3
    ]
    return Safety.of(board, dead, ownership=ownership)


def _ownership(board: Board, evaluate: Evaluate, seed: int, playouts: int) -> NDArray[np.float32]:
    leaves = leaves_of([board.with_turn(BLACK), board.with_turn(WHITE)], seed)
    leaves.passes = 0
    evaluate(leaves)
    if leaves.has_played[0]:
        leaves = Leaves(np.tile(leaves, playouts // 2))
        leaves.seed = seed + np.arange(len(leaves))
        evaluate(leaves)
    return (leaves.ownership[::2] - leaves.ownership[1::2]).mean(0) / 2
