"""Regions of the board, and the fewest squares that would wall one off from another."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point
from moyo.games.tafl.squares import SQUARES, STEPS
from moyo.kernels import kernel

Mask = NDArray[np.bool_]  # by square
Counts = NDArray[np.int32]

_IN, _OUT = range(2)  # a square is two nodes, and a path through it goes from one to the other
_THROUGH = len(STEPS)  # a flow counts by square the paths that leave by each step, and go through
_UNSEEN, _START = -1, -2
_ENDLESS = SQUARES  # paths through a square that cannot be filled


def region(start: int, inside: Mask) -> Mask:
    """The squares that are joined to this one, side by side."""
    came_by, nowhere = _room(), np.zeros(SQUARES, np.bool_)
    capacity, flow = inside.astype(np.int32), np.zeros((SQUARES, _THROUGH + 1), np.int32)
    _find_path(start, nowhere, capacity, flow, came_by, _room())
    return np.not_equal(came_by[_OUT::2], _UNSEEN)


def gaps(start: int, ends: Mask, passable: Mask, fillable: Mask) -> tuple[Point, ...] | None:
    """The fewest fillable squares that part `start` from the ends, or None if none would.

    By Menger's theorem they are as many as the paths that share no fillable square.
    """
    if (region(start, passable & ~fillable) & ends).any():
        return None
    came_by, queue = _room(), _room()
    capacity = np.where(fillable, 1, _ENDLESS).astype(np.int32) * passable
    flow = np.zeros((SQUARES, _THROUGH + 1), np.int32)
    while _find_path(start, ends, capacity, flow, came_by, queue):
        pass
    is_cut = (came_by[_IN::2] != _UNSEEN) & (came_by[_OUT::2] == _UNSEEN)
    return points_in(is_cut)


def points_in(mask: Mask) -> tuple[Point, ...]:
    return tuple(map(Point, np.flatnonzero(mask).tolist()))


def _room() -> Counts:
    return np.empty(2 * SQUARES, np.int32)


@kernel
def _find_path(
    start: int, ends: Mask, capacity: Counts, flow: Counts, came_by: Counts, queue: Counts
) -> bool:
    """Add a path to the flow, rerouting others if need be. If none fits, note what was reached."""
    for node in range(len(came_by)):
        came_by[node] = _UNSEEN
    queue[0], came_by[2 * start + _OUT] = 2 * start + _OUT, _START
    head, tail = 0, 1
    while head < tail:
        square, is_out = queue[head] >> 1, queue[head] & 1
        if is_out and ends[square]:
            _add_path(queue[head], flow, came_by)
            return True
        head += 1
        for way in range(_THROUGH + 1):
            if way == _THROUGH:
                other = square
                is_open = flow[square, way] > 0 if is_out else flow[square, way] < capacity[square]
            else:  # onwards, or back along a path that came this way
                other = square + STEPS[way]
                is_open = capacity[other] > 0 if is_out else flow[other, _THROUGH - 1 - way] > 0
            reached = 2 * other + 1 - is_out
            if is_open and came_by[reached] == _UNSEEN:
                came_by[reached], queue[tail] = way, reached
                tail += 1
    return False


@kernel
def _add_path(node: int, flow: Counts, came_by: Counts) -> None:
    while came_by[node] != _START:
        square, is_out, way = node >> 1, node & 1, came_by[node]
        before = square if way == _THROUGH else square - STEPS[way]
        if way == _THROUGH:
            flow[square, way] += 1 if is_out else -1
        elif is_out:
            flow[square, _THROUGH - 1 - way] -= 1
        else:
            flow[before, way] += 1
        node = 2 * before + 1 - is_out
