"""Asking an evaluator who will own each point."""

from collections.abc import Callable, Sequence

from moyo.games.go import Board, Chain, Group, Leaves
from moyo.games.go.leaf import leaves_of
from moyo.games.go.types.territory import SIGN, Ownership

Evaluate = Callable[[Leaves], None]


def glance(board: Board, evaluate: Evaluate) -> Ownership:
    """One look, at the same position as a search's first, which a network remembers."""
    leaves = leaves_of([board])
    evaluate(leaves)
    ownership: Ownership = SIGN[board.to_move] * leaves.ownership[0]
    return ownership


def strengths(groups: Sequence[Group | Chain], ownership: Ownership) -> list[float]:
    owned, signs = ownership.tolist(), SIGN.tolist()
    return [
        (1 + signs[colour] * sum(owned[stone] for stone in stones) / len(stones)) / 2
        for colour, stones, _ in groups
    ]
