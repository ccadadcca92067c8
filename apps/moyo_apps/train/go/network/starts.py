"""Where lines of play begin: kernels that lay out a leaf. They draw on numba's random numbers."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import is_legal, set_up
from moyo.games.go.leaf import EARLIER_BOARDS, Leaf
from moyo.games.go.points import (
    BLACK,
    EDGE,
    EMPTY,
    MAX_SIZE,
    NOWHERE,
    PASS,
    POINTS,
    STRIDE,
    WHITE,
)
from moyo.kernels import kernel
from moyo_apps.train.go.network.games import LENGTH, MOVES, Scores
from moyo_helpers.go.search.replay import advance

Stones = NDArray[np.uint8]  # by point: a colour

MAX_HANDICAP = 9
STARS = ((0, 0), (2, 2), (0, 2), (2, 0), (1, 1), (0, 1), (2, 1), (1, 0), (1, 2))  # in order of use
FOURTH_LINE_STARS = 13  # from this side up


@kernel
def chance(share: float) -> bool:
    return np.random.random() < share


@kernel
def between(lowest: int, highest: int) -> int:
    return lowest + int(np.random.random() * (highest - lowest + 1))


@kernel
def point_of(column: int, row: int) -> int:
    return (row + 1) * STRIDE + column + 1


@kernel
def clear(stones: Stones, width: int, height: int) -> None:
    stones[:] = EDGE
    for row in range(height):
        for column in range(width):
            stones[point_of(column, row)] = EMPTY


@kernel
def lay_out(leaf: Leaf, stones: Stones, to_move: int) -> None:
    """A position with no history. Chains without a liberty are left out."""
    grid = leaf.grid
    set_up(grid, stones, to_move, NOWHERE)
    leaf.passes = leaf.prisoner_lead = leaf.stone_lead = 0
    for point in range(POINTS):
        if grid.chain[point] and not grid.liberties[grid.chain[point]]:
            stones[point] = EMPTY
        leaf.stone_lead += int(stones[point] == BLACK) - int(stones[point] == WHITE)
        for age in range(EARLIER_BOARDS):
            leaf.earlier[age, point] = stones[point]
    set_up(grid, stones, to_move, NOWHERE)
    leaf.recent[:] = NOWHERE
    leaf.earlier_ko[:] = NOWHERE


@kernel
def follow_game(leaf: Leaf, stones: Stones, scores: Scores, size: int, earliest: float) -> None:
    """A moment of one of these games, no earlier than that share of the way through it."""
    clear(stones, size, size)
    lay_out(leaf, stones, BLACK)
    game = scores[between(0, len(scores) - 1)]
    length = between(int(earliest * game[LENGTH]), game[LENGTH])
    for number in range(length):
        move = game[MOVES + number]
        if move != PASS and not is_legal(leaf.grid, move, leaf.grid.to_move, False):
            return
        advance(leaf, move, length - number <= EARLIER_BOARDS)


@kernel
def shrink(leaf: Leaf, stones: Stones, width: int, height: int) -> None:
    """The leaf's full board with some lines cut out: real shapes, and fights along the seams."""
    clear(stones, width, height)
    column_seam, row_seam = between(0, width), between(0, height)
    for row in range(height):
        for column in range(width):
            old_column = column + (column >= column_seam) * (MAX_SIZE - width)
            old_row = row + (row >= row_seam) * (MAX_SIZE - height)
            stones[point_of(column, row)] = leaf.grid.colour[point_of(old_column, old_row)]


@kernel
def place_handicap(stones: Stones, width: int, height: int) -> int:
    """Returns how many stones Black got."""
    count = between(2, max(2, MAX_HANDICAP * min(width, height) // MAX_SIZE))
    for number in range(count):
        across, up = STARS[number]
        stones[point_of(_star_line(width, across), _star_line(height, up))] = BLACK
    return count


@kernel
def _star_line(side: int, which: int) -> int:
    line = min(3 if side >= FOURTH_LINE_STARS else 2, (side - 2) // 2)
    return (line, side // 2, side - 1 - line)[which]
