"""Asking an evaluator who will own each point."""

from collections.abc import Callable, Sequence

import numpy as np

from moyo.games.go import BLACK, WHITE, Board, Chain, Group, Leaves
from moyo.games.go.leaf import leaves_of
from moyo.games.go.points import NOWHERE, POINTS
from moyo.games.go.types.territory import SIGN, Ownership

Evaluate = Callable[[Leaves], None]

_BATCH = 64
_KOMI_STEP = 0.25  # between looks, so that a network sees each one afresh and another way round


def glance(board: Board, evaluate: Evaluate) -> Ownership:
    """One look, at the same position as a search's first, which a network remembers."""
    leaves = leaves_of([board])
    evaluate(leaves)
    ownership: Ownership = SIGN[board.to_move] * leaves.ownership[0]
    return ownership


def by_playouts(board: Board, evaluate: Evaluate, seed: int, playouts: int) -> Ownership:
    """With each side moving first equally often."""
    total, done = np.zeros(POINTS, np.float32), 0
    batch = _pairs(board, _BATCH // 2)
    while done < playouts:
        leaves = Leaves(batch[: playouts - done + playouts % 2].view(np.recarray))
        leaves.seed = seed + done + np.arange(len(leaves))
        total += _blacks(leaves, evaluate).sum(0)
        done += len(leaves)
    return total / np.float32(done)


def by_network(board: Board, evaluate: Evaluate, looks: int) -> Ownership:
    """For each side to move. The komi makes the game close, since a winner gets careless."""
    pair, leaves = _pairs(board, 1), _pairs(board, looks)
    evaluate(pair)
    lead = round(float(pair.score[0] - pair.score[1]) / 2)
    leaves.komi += lead + _KOMI_STEP * np.arange(-looks, looks)
    ownership: Ownership = _blacks(leaves, evaluate).mean(0)
    return ownership


def _pairs(board: Board, count: int) -> Leaves:
    pair = leaves_of([board.with_turn(BLACK), board.with_turn(WHITE)])
    pair.passes, pair.recent = 0, NOWHERE
    return Leaves(np.tile(pair, count).view(np.recarray))


def _blacks(leaves: Leaves, evaluate: Evaluate) -> Ownership:
    """By leaf and point."""
    evaluate(leaves)
    on_board = leaves.grid.colour <= WHITE
    ownership: Ownership = leaves.ownership * SIGN[leaves.grid.to_move][:, None] * on_board
    return ownership


def strengths(groups: Sequence[Group | Chain], ownership: Ownership) -> list[float]:
    owned, signs = ownership.tolist(), SIGN.tolist()
    return [
        (1 + signs[colour] * sum(owned[stone] for stone in stones) / len(stones)) / 2
        for colour, stones, _ in groups
    ]
