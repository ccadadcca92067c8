"""Proof-number search of a framed fight, as a goal for the search in `tactics`.

At each position the relevance zone is what the group can still reach without crossing a rooted
stone of the attacker's; it shrinks as the attacker closes in. A move outside it is no better than
a pass. Every legal move inside it is read, in the order that the judge suggests, so a reading that
ends is a proof within its frame.
"""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point, Setup
from moyo.games.go import BLACK, EDGE, PASS, WHITE, Board
from moyo.games.go.grid import Grid
from moyo.games.go.points import NOWHERE, POINTS
from moyo.kernels import kernel
from moyo_helpers.go.life_and_death.features import CAPTURES, MOST_THREATS
from moyo_helpers.go.life_and_death.frame import Frame
from moyo_helpers.go.life_and_death.judge import Judge, appraise, list_moves
from moyo_helpers.go.life_and_death.rules import (
    ATTACKER,
    DEFENDER,
    DIES,
    FOE,
    OWN,
    SETS,
    UNDECIDED,
    ZONE,
    verdict,
)
from moyo_helpers.go.point_sets.sets import WORDS, holding, load, lowest, near, nothing, only
from moyo_helpers.go.tactics.proof import make_solver
from moyo_helpers.go.tactics.tree import Search, add_edge, declare_complete, may_play, settle

COLOURS = (BLACK, WHITE)  # by side, on the board that the search is given
# The attacker may capture or pass only so often in a line, since every repetition needs one or the
# other. A line that is cut short by this proves nothing.
ALLOWANCE = 8

# The base-2 logarithm of the effort to show that a move wins, or loses: a constant, and terms for
# the judge's odds, for the move's prior and for the empty points.
_BASE = 3.0
_PER_ODDS = 0.45
_WIN_PER_PRIOR, _LOSS_PER_PRIOR = -1.0, 0.7
_PER_POINT = 0.15
_UNLIKELY = -6.0  # a move's prior, below which a reading that trusts the judge leaves it out


class Goal:
    judge: Judge
    frame: Annotated[NDArray[np.uint64], SETS, WORDS]
    trust: float  # odds at which the judge's word is taken; infinite for a proof
    needs_eyes: bool  # whether holding out in seki counts as a loss for the defender


@kernel
def _expand(search: Search, goal: Goal, grid: Grid, depth: int, player: int) -> None:
    frame, judge, side = goal.frame, goal.judge, DEFENDER if player == BLACK else ATTACKER
    window = load(frame, ZONE) | load(frame, OWN) | load(frame, FOE)
    own, foe = holding(grid.colour, BLACK) & window, holding(grid.colour, WHITE) & window
    end = verdict(frame, own, foe)
    if end != UNDECIDED:
        settle(search, (end == DIES) == (side == ATTACKER), True)
        return
    ko = only(grid.ko) if grid.ko != NOWHERE and grid.to_move == player else nothing()
    threats = min(search.threats[depth], MOST_THREATS) * (1 if search.ko_master == BLACK else -1)
    odds = appraise(judge, frame, own, foe, ko, side, threats)
    if depth > 1 and abs(odds) > goal.trust:
        settle(search, odds > 0, False)
        return
    list_moves(judge, ko, side, threats)
    barred = grid.ko != NOWHERE and not may_play(search, grid, depth, grid.ko, player)
    may_wait = barred or (side == ATTACKER) == goal.needs_eyes
    base, complete = _BASE + _PER_POINT * judge.features.points, True
    for index in range(judge.moves):
        move, prior = judge.move[index], judge.prior[index]
        takes = move == PASS or judge.features.playable[judge.place[index]] == CAPTURES
        cost = int(takes and side == ATTACKER)
        if cost > search.allowance[depth] or (prior < _UNLIKELY and goal.trust < math.inf):
            complete = False
        elif move != PASS or may_wait:
            win = base - _PER_ODDS * odds + _WIN_PER_PRIOR * prior
            add_edge(search, move, win, base + _PER_ODDS * odds + _LOSS_PER_PRIOR * prior, cost)
    if goal.needs_eyes and side == ATTACKER and not barred:
        add_edge(search, PASS, 0.0, base, 0)
    if complete:
        declare_complete(search)


solve = make_solver(_expand)


def staged(frame: Frame) -> Board:
    """The frame as a board for the search. The ring's liberties may lie in the border."""
    colours = {BLACK: frame.own, WHITE: frame.foe, EDGE: frame.edge & ~frame.air}
    stones: Any = sum(colour * _spread(points) for colour, points in colours.items())
    board = Board(
        Setup("go", 0, 0, "", 0.0), None, None, BLACK if near(frame.ko) & frame.foe else WHITE
    )
    board.stones, board.ko = stones.tobytes(), Point(lowest(frame.ko)) if frame.ko else None
    return board


def _spread(points: int) -> NDArray[np.uint8]:
    content = np.frombuffer(points.to_bytes(8 * WORDS, "little"), np.uint8)
    return np.unpackbits(content, count=POINTS, bitorder="little")
