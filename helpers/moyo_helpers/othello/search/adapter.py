"""Othello as the alpha-beta helper takes it."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moyo.games.othello import PASS, Board
from moyo.games.othello.bitboards import CORNERS, SQUARES, final_score, flips, key_of, moves
from moyo.games.othello.discs import DISC, Discs, discs_of
from moyo.kernels import kernel
from moyo.kernels.bits import bit, count, lowest, without_lowest
from moyo_helpers.alpha_beta.context import STAGES
from moyo_helpers.alpha_beta.game import EXTENDS, UNFINISHED, GameKernels, Root, Style

Row = NDArray[np.int32]

SHIPPED_PROBCUT = tuple(sorted(Path(__file__).with_name("probcut").glob("*.json")))
MOBILITY_DEPTH = 3  # from here it pays to count the replies to each move
REPLY = 12_000  # the hint for each reply that a move takes away; a corner counts twice
_QUARTER = np.array(
    [
        [9, 2, 7, 6],
        [2, 0, 3, 4],
        [7, 3, 6, 5],
        [6, 4, 5, 5],
    ]
)
SQUARE_HINTS = 1_000 * np.pad(_QUARTER, (0, len(_QUARTER)), mode="symmetric").flatten()

STYLE = Style(
    unit=DISC,
    even_odds=4.0 * DISC,
    lines=SQUARES,
    aspiration=DISC,
    table_depth=2,
    sorting_depth=5,
    sorting_weight=80,
    confidence=1.2,
)


@kernel(inline=True)
def generate(rules: Any, discs: Discs, depth: int, squares: Row, hints: Row) -> int:
    mover, other = discs.mover, discs.other
    legal, listed = moves(mover, other), 0
    if not legal:
        squares[0], hints[0] = PASS, 0
        return int(moves(other, mover) != 0)
    while legal:
        square, legal = lowest(legal), without_lowest(legal)
        hint = SQUARE_HINTS[square]
        if depth >= MOBILITY_DEPTH:
            flipped = flips(mover, other, square)
            replies = moves(other ^ flipped, mover ^ flipped ^ bit(square))
            hint -= REPLY * (count(replies) + count(replies & CORNERS))
        squares[listed], hints[listed] = square, hint
        listed += 1
    return listed


@kernel(inline=True)
def play(rules: Any, discs: Discs, move: int) -> int:
    """A pass costs no depth, so that a search as deep as the empty squares reaches the end."""
    mover, other = discs.mover, discs.other
    if move == PASS:
        discs.mover, discs.other = other, mover
        return EXTENDS
    flipped = flips(mover, other, move)
    discs.mover, discs.other = other ^ flipped, mover ^ flipped ^ bit(move)
    return 0


@kernel(inline=True)
def key(discs: Discs) -> int:
    return key_of(discs.mover, discs.other)


@kernel(inline=True)
def outcome(rules: Any, discs: Discs, is_stuck: bool) -> int:
    if is_stuck or not discs.mover or discs.mover | discs.other == -1:
        return DISC * final_score(discs.mover, discs.other)
    return UNFINISHED


@kernel(inline=True)
def stage(discs: Discs) -> int:
    return stage_with(count(~(discs.mover | discs.other)))


@kernel(inline=True)
def stage_with(empties: int) -> int:
    return min(empties * STAGES // SQUARES, STAGES - 1)


KERNELS = GameKernels(Discs, SQUARES, generate, play, key, outcome, STYLE, stage=stage)


def root_of(board: Board) -> Root:
    """A game that is over is searched as a pass, which gives its score."""
    discs = discs_of(board.mover, board.other)
    return Root(KERNELS, 0, discs, board.legal_moves() or [PASS], horizon=board.empties)
