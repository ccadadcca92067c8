"""Listing every chain with its stones and liberties."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.board import Board
from moyo.games.go.grid import Grid, distinct_chain
from moyo.games.go.points import EMPTY, POINTS
from moyo.games.go.types.chains import Chain, Chains
from moyo.kernels import kernel

_LISTED = 5 * POINTS  # a point is listed once as a stone, or at most four times as a liberty


def find_chains(board: Board) -> Chains:
    listed, spans = np.empty(_LISTED, np.int16), np.empty((POINTS, 4), np.int16)
    next_slot = np.zeros((2, POINTS), np.int16)
    count, length = _list_chains(board.grid(), listed, spans, next_slot)
    points = tuple(listed[:length].tolist())
    return Chains(
        tuple(
            [
                Chain(colour, points[start:middle], points[middle:end])
                for colour, start, middle, end in spans[:count].tolist()
            ]
        )
    )


@kernel
def _list_chains(
    grid: Grid, listed: NDArray[np.int16], spans: NDArray[np.int16], next_slot: NDArray[np.int16]
) -> tuple[int, int]:
    """List each chain's stones and then its liberties. A span is a colour and their bounds."""
    stone_slot, liberty_slot = next_slot[0], next_slot[1]  # by head
    count = length = 0
    for point in range(POINTS):
        head = grid.chain[point]
        if not head:
            continue
        if not liberty_slot[head]:
            middle = length + grid.size[head]
            end = middle + grid.liberties[head]
            stone_slot[head], liberty_slot[head] = length, middle
            spans[count, 0], spans[count, 1] = grid.colour[point], length
            spans[count, 2], spans[count, 3] = middle, end
            count, length = count + 1, end
        listed[stone_slot[head]] = point
        stone_slot[head] += 1
    for point in range(POINTS):
        if grid.colour[point] == EMPTY:
            for side in range(4):
                head = distinct_chain(grid, point, side)
                if head:
                    listed[liberty_slot[head]] = point
                    liberty_slot[head] += 1
    return count, length
