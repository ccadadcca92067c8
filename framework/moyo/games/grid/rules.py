"""An author's two kernels, wrapped so that the board and the search can both use them."""

from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import FIRST, NOBODY, SECOND
from moyo.games.grid.points import MAX_SIZE
from moyo.kernels import kernel
from moyo.kernels.primitives import portable

FAMILY = "grid"
MOST_MOVES = 1024  # in a position

Cells = NDArray[np.int8]  # by row and column: EMPTY, BLACK or WHITE
Moves = Callable[[Cells, int], Iterator[int]]
Play = Callable[[Cells, int, int], bool]


class Grid:
    """A position as kernels see it."""

    height: int
    width: int
    side: int  # to move
    winner: int  # NOBODY until a move has won
    cells: Annotated[NDArray[np.int8], MAX_SIZE, MAX_SIZE]


class Rules(NamedTuple):
    list_moves: Callable[[Grid, NDArray[np.int32]], int]  # gives their number
    advance: Callable[[Grid, int], None]
    stuck_loses: bool


@portable
def opponent(side: int) -> int:
    return FIRST + SECOND - side


def rules_from(moves: Moves, play: Play, stuck_loses: bool) -> Rules:
    @kernel(inline=True)
    def list_moves(grid: Grid, listed: NDArray[np.int32]) -> int:
        count = 0
        for move in moves(grid.cells[: grid.height, : grid.width], grid.side):
            if count == MOST_MOVES:
                raise OverflowError("a position has more moves than a grid game allows")
            listed[count] = move
            count += 1
        return count

    @kernel(inline=True)
    def advance(grid: Grid, move: int) -> None:
        wins = play(grid.cells[: grid.height, : grid.width], grid.side, move)
        grid.winner = grid.side if wins else NOBODY
        grid.side = opponent(grid.side)

    return Rules(list_moves, advance, stuck_loses)
