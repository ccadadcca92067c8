"""What a search hands to an evaluator, and what the evaluator fills in."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Any, NewType

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Turn, opponent
from moyo.games.go.board import Board
from moyo.games.go.grid import Grid
from moyo.games.go.points import BLACK, NOWHERE, POINTS, WHITE
from moyo.kernels import allocate_many

RECENT_MOVES = 5
EARLIER_BOARDS = 2


class Leaf:
    # Given. An evaluator leaves these as they are.
    grid: Grid
    legal: Annotated[NDArray[np.uint8], POINTS]  # 1 or 0 by move, PASS too, under superko
    recent: Annotated[NDArray[np.int16], RECENT_MOVES]  # latest first; NOWHERE beyond alternation
    earlier: Annotated[NDArray[np.uint8], EARLIER_BOARDS, POINTS]  # stones one and two moves ago
    earlier_ko: Annotated[NDArray[np.int16], EARLIER_BOARDS]  # these repeat where `recent` ends
    passes: int  # in a row
    komi: float  # with White's compensation for a handicap
    prisoner_lead: int  # stones taken by White, less those taken by Black
    stone_lead: int  # stones played or set up by Black, less White's
    ko_rule: int  # a `Ko`
    suicide: bool
    territory: bool
    removes_dead: bool
    seed: int  # for an evaluator that needs random numbers
    skips_policy: bool  # `policy` will not be read, so an evaluator may save itself the work

    # Filled in, for the side to move.
    policy: Annotated[NDArray[np.float32], POINTS]  # by move; only the ratios count
    win_rate: float
    score: float  # the expected lead in points, komi included
    score_spread: float  # its standard deviation; may stay 0
    ownership: Annotated[NDArray[np.float32], POINTS]  # from -1, the opponent's, to 1
    has_played: bool  # whether `played` is filled in, which turns RAVE on
    played: Annotated[NDArray[np.int8], POINTS]  # the colour that first played here in a playout


# An array of `Leaf`. In Python, `leaves.win_rate` and `leaves.grid.colour` span the whole batch.
Leaves = NewType("Leaves", np.recarray[Any, Any])


def leaves_of(boards: Sequence[Board], seed: int = 0) -> Leaves:
    """A batch that is ready for an evaluator."""
    leaves = allocate_many(Leaf, len(boards))
    for index, (leaf, board) in enumerate(zip(leaves, boards, strict=True)):
        describe(leaf, board)
        leaf.seed = seed + index
    return Leaves(leaves)


def describe(leaf: Leaf, board: Board) -> None:
    """Fill in what is given."""
    board.grid(leaf.grid)
    leaf.legal[:] = board.legal_mask()
    recent = _alternating(board)
    leaf.recent[:] = recent + [NOWHERE] * (RECENT_MOVES - len(recent))
    line = list(islice(board.history(), min(len(recent), EARLIER_BOARDS) + 1))
    for age in range(EARLIER_BOARDS):
        earlier = line[min(age + 1, len(line) - 1)]
        leaf.earlier[age] = np.frombuffer(earlier.stones, np.uint8)
        leaf.earlier_ko[age] = earlier.ko or NOWHERE
    leaf.passes, leaf.komi = board.passes, board.white_bonus
    leaf.prisoner_lead = board.captures[WHITE] - board.captures[BLACK]
    leaf.stone_lead = board.stones.count(BLACK) - board.stones.count(WHITE) + leaf.prisoner_lead
    rules = board.rules
    leaf.ko_rule, leaf.suicide = rules.ko, rules.suicide
    leaf.territory, leaf.removes_dead = rules.territory, rules.removes_dead


def _alternating(board: Board) -> list[int]:
    """The latest moves, as far back as the players took turns."""
    moves: list[int] = []
    side = board.to_move
    for later in islice(board.history(), RECENT_MOVES):
        side = opponent(side)
        if not isinstance(later.step, Turn) or later.step.side != side:
            break
        moves.append(later.step.move)
    return moves
