"""Regions of the board, and the fewest squares that would wall one off from another."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point
from moyo.games.tafl.squares import SQUARES, STEPS
from moyo.kernels import kernel

Mask = NDArray[np.bool_]  # by square

_IN, _OUT = range(2)  # a square is two nodes, and a path through it goes from one to the other
_UNSEEN, _START = -1, -2
_ENDLESS = SQUARES  # paths through a square that cannot be filled


def region(start: int, inside: Mask) -> Mask:
    """The squares that are joined to this one, side by side."""
    came_from, nowhere = _room(), np.zeros(SQUARES, np.bool_)
    capacity, flow = inside.astype(np.int32), np.zeros((SQUARES, len(STEPS) + 1), np.int32)
    _find_path(start, nowhere, capacity, flow, came_from, _room())
    return came_from[_OUT::2] != _UNSEEN


def gaps(start: int, ends: Mask, passable: Mask, fillable: Mask) -> tuple[Point, ...] | None:
    """The fewest fillable squares that part `start` from the ends, or None if none would.

    By Menger's theorem they are as many as the paths that share no fillable square.
    """
    if (region(start, passable & ~fillable) & ends).any():
        return None
    came_from, queue = _room(), _room()
    capacity = np.where(fillable, 1, _ENDLESS).astype(np.int32) * passable
    flow = np.zeros((SQUARES, len(STEPS) + 1), np.int32)
    while _find_path(start, ends, capacity, flow, came_from, queue):
        pass
    is_cut = (came_from[_IN::2] != _UNSEEN) & (came_from[_OUT::2] == _UNSEEN)
    return points_in(is_cut)


def points_in(mask: Mask) -> tuple[Point, ...]:
    return tuple(np.flatnonzero(mask).tolist())


def _room() -> NDArray[np.int32]:
    return np.empty(2 * SQUARES, np.int32)


@kernel
def _find_path(
    start: int,
    ends: Mask,
    capacity: NDArray[np.int32],
    flow: NDArray[np.int32],  # by square: the paths that leave it by each step, and through it
    came_from: NDArray[np.int32],
    queue: NDArray[np.int32],
) -> bool:
    """Add a path to the flow, rerouting others if need be. If none fits, say what was reached."""
    through, sides = len(STEPS), len(STEPS)
    for node in range(len(came_from)):
        came_from[node] = _UNSEEN
    queue[0], came_from[2 * start + _OUT] = 2 * start + _OUT, _START
    head, tail = 0, 1
    while head < tail:
        node = queue[head]
        head += 1
        square, is_out = node >> 1, node & 1
        if is_out and ends[square]:
            while (way := came_from[node]) != _START:
                square, is_out = node >> 1, node & 1
                if way == through:
                    flow[square, way] += 1 if is_out else -1
                    node ^= 1
                    continue
                before = square - STEPS[way]
                if is_out:
                    flow[square, sides - 1 - way] -= 1
                else:
                    flow[before, way] += 1
                node = 2 * before + 1 - is_out
            return True
        for way in range(sides + 1):
            if way == through:
                other = square
                is_open = flow[square, way] > 0 if is_out else flow[square, way] < capacity[square]
            else:  # onwards, or back along a path that came this way
                other = square + STEPS[way]
                is_open = capacity[other] > 0 if is_out else flow[other, sides - 1 - way] > 0
            if is_open and came_from[reached := 2 * other + 1 - is_out] == _UNSEEN:
                came_from[reached], queue[tail] = way, reached
                tail += 1
    return False
