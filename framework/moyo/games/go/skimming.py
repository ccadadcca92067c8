"""The end of a long line of moves in one kernel call, for going through collections."""

import hashlib
import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point, Turn
from moyo.games.go.board import Board
from moyo.games.go.grid import Grid, is_legal, play
from moyo.games.go.points import BLACK, NOWHERE, PASS, POINTS, WHITE
from moyo.kernels import kernel


def skip_ahead(board: Board, turns: Sequence[Turn]) -> Board | None:
    """The board after these turns, with none between in its history. None if one is illegal."""
    numbers = np.fromiter(itertools.chain.from_iterable(turns), np.int64)
    grid, captures = board.grid(), np.array(board.captures, np.int64)
    if not _play_all(grid, numbers, board.rules.suicide, captures):
        return None
    later = Board(board.setup, board, None, int(grid.to_move))
    later.key = hashlib.blake2b(board.key + numbers.tobytes(), digest_size=len(board.key)).digest()
    later.move_number += len(turns)
    later.stones, later.hash = grid.colour.tobytes(), int(grid.hash)
    later.ko = None if grid.ko == NOWHERE else Point(int(grid.ko))
    later.captures = (0, int(captures[BLACK]), int(captures[WHITE]))
    passes = sum(1 for _ in itertools.takewhile(lambda turn: turn.move == PASS, reversed(turns)))
    later.passes = passes + (board.passes if passes == len(turns) else 0)
    return later


@kernel
def _play_all(
    grid: Grid, turns: NDArray[np.int64], suicide: bool, captures: NDArray[np.int64]
) -> bool:
    """`turns` holds a side and a move for each. False at the first that is illegal."""
    for index in range(0, len(turns), 2):
        side, move = turns[index], turns[index + 1]
        if not (BLACK <= side <= WHITE and 0 <= move < POINTS):
            return False
        if move != PASS and not is_legal(grid, move, side, suicide):
            return False
        play(grid, move, side)
        taker = side if grid.colour[move] == side else BLACK + WHITE - side  # or it was suicide
        captures[taker] += grid.removed_count
    return True
