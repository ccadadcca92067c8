"""Any grid game, as the search takes it. It is also the shortest example of an adapter."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moyo.games.grid import Board
from moyo.games.grid.evaluator import UNIT
from moyo.games.grid.rules import MOST_MOVES, Grid, Rules
from moyo.kernels import kernel
from moyo.kernels.bits import mix, signed
from moyo_helpers.alpha_beta.game import UNFINISHED, WIN, GameKernels, Root, Style

_CELL_BITS = 2
_SALT, _FACTOR = signed(0xA0761D6478BD642F), signed(0xE7037ED1A0B428DB)


@kernel(inline=True)
def key(grid: Grid) -> int:
    mixed = grid.side
    for row in range(grid.height):
        word = 0
        for column in range(grid.width):
            word = word << _CELL_BITS | grid.cells[row, column]
        mixed = mix(mix(mixed ^ _SALT, _FACTOR) ^ word, _FACTOR)
    return mixed


@kernel(inline=True)
def outcome(stuck_loses: bool, grid: Grid, is_stuck: bool) -> int:
    if grid.winner or (is_stuck and stuck_loses):
        return -WIN
    return 0 if is_stuck else UNFINISHED


@functools.cache
def kernels_for(rules: Rules) -> GameKernels:
    list_moves, advance = rules.list_moves, rules.advance

    @kernel(inline=True)
    def generate(
        _: Any, grid: Grid, depth: int, moves: NDArray[np.int32], hints: NDArray[np.int32]
    ) -> int:
        count = list_moves(grid, moves)
        for index in range(count):
            hints[index] = -index
        return count

    @kernel(inline=True)
    def play(_: Any, grid: Grid, move: int) -> int:
        advance(grid, move)
        return 0

    return GameKernels(Grid, MOST_MOVES, generate, play, key, outcome, Style(unit=UNIT))


def root_of(board: Board, moves: list[int]) -> Root:
    return Root(kernels_for(board.rules), board.rules.stuck_loses, board.grid, moves)
