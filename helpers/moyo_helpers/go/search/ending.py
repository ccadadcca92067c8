"""When to pass.

A search left to itself plays on for as long as that loses nothing, and is glad to end a game that
the count happens to favour. So the board is read as a player would read it: nobody passes while it
is open; once it is closed, the last chores come first and then a pass, unless the search finds
them clearly worse than its own choice.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.choice import Candidate
from moyo.games.base import opponent
from moyo.games.go import scoring
from moyo.games.go.benson import Regions, mark_pass_alive
from moyo.games.go.board import Board
from moyo.games.go.leaf import Leaf
from moyo.games.go.points import BLACK, EMPTY, PASS, POINTS, STEPS
from moyo.games.go.random_play import is_eye
from moyo.kernels import allocate, kernel
from moyo_helpers.go.search.counting import Count, count
from moyo_helpers.go.search.root import ByMove, Mask, best_among

CLOSING_PRIOR = 0.25  # for a pass, and for the chores together, so that they are well searched


class Tolerance(NamedTuple):
    """How much worse than the search's choice a chore or a pass may look, by noise alone."""

    win_rate: float
    points: float
    spread: float  # more points, as a share of the score's spread
    long_shot: float  # the win rate that is not worth playing on for


# By RAVE.
TOLERANCES = {True: Tolerance(0.04, 0.6, 0.3, 0.1), False: Tolerance(0.015, 0.5, 0.1, 0.04)}
SURELY_DEAD = 0.6  # the ownership at which the opponent can be expected to agree
RIVAL_SHARE = 0.05  # of the best move's visits; a move with fewer may only have been lucky
# Where no stones are removed, a doomed invasion wins whenever a line of the search ignores it.
STRICT_LONG_SHOT = 0.3
WINDFALL = 5.0  # points that make an invasion worth playing even if they cannot change the winner


class Ending:
    """How near the game is to its end, given who is expected to own each point."""

    def __init__(
        self, board: Board, root: Leaf, ownership: NDArray[np.float32], wanted: Mask, clean_up: bool
    ) -> None:
        """`ownership` is Black's, and `wanted` has the legal moves that are not to be avoided."""
        self._board = board
        found, futile = allocate(Count), np.zeros(POINTS, np.bool_)
        _survey(root, ownership, found, allocate(Regions), np.zeros(POINTS, np.int8), futile)
        self.is_open = bool(found.is_open)

        stones = np.frombuffer(board.stones, np.uint8)
        self.chores: Mask = wanted & ~futile & (found.owner == EMPTY) & (stones == EMPTY)  # dame
        if not self.is_open:
            for point in np.flatnonzero(self.chores).tolist():
                self.chores[point] = not is_self_atari(board, point)
        taken = (stones != EMPTY) & (found.stones == EMPTY)
        dead = taken & (stones == opponent(board.to_move))
        self._agreed = taken & ~(dead & (np.abs(ownership) < SURELY_DEAD))
        captures = np.zeros(POINTS, np.bool_)
        if clean_up or not board.rules.removes_dead:
            captures = wanted & np.any([np.roll(dead, step) for step in STEPS], axis=0)
        self.chores |= captures
        self.allowed: Mask = wanted & ~futile | captures
        self.allowed[PASS] = False
        may_pass = wanted[PASS] and not self.is_open and not captures.any()
        if not self.allowed.any() and not wanted[PASS]:
            self.allowed = wanted.copy()
        self.allowed[PASS] = may_pass or not self.allowed.any()
        self._captures, self._owner = captures, found.owner

    def priors(self, priors: ByMove) -> ByMove:
        if self.is_open:
            return priors
        closing = priors + CLOSING_PRIOR * self.chores / max(int(self.chores.sum()), 1)
        closing[PASS] += CLOSING_PRIOR
        return closing

    def choose(self, candidates: Sequence[Candidate], rave: bool) -> Candidate:
        """The search's own choice, which comes first, or a way to finish that is as good."""
        best, side, tolerance = candidates[0], self._board.to_move, TOLERANCES[rave]
        if self.is_open:
            return best
        rivals = [rival for rival in candidates if rival.visits >= RIVAL_SHARE * best.visits]

        # 1. Fill dame, and capture dead stones where they would otherwise count.
        chore = best_among(rivals, self.chores)
        if chore and _matches(chore, best, tolerance):
            return chore
        capture = best_among(candidates, self._captures)
        if capture and capture.win_rate >= best.win_rate - tolerance.win_rate:
            return capture

        # 2. Pass.
        if not self.allowed[PASS]:
            return best
        if self._board.passes:
            return self._end_or_play_on(candidates, tolerance)
        passing = next((rival for rival in rivals if rival.move == PASS), None)
        if passing is None:
            return best
        long_shot = tolerance.long_shot if self._board.rules.removes_dead else STRICT_LONG_SHOT
        invades = self._owner[best.move] == opponent(side)
        gain = best.score - passing.score - tolerance.spread * best.score_spread
        pays = self._board.rules.removes_dead and gain > WINDFALL
        is_forlorn = invades and not pays and best.win_rate < passing.win_rate + long_shot
        return passing if is_forlorn or _matches(passing, best, tolerance) else best

    def _end_or_play_on(self, candidates: Sequence[Candidate], tolerance: Tolerance) -> Candidate:
        """A pass would end the game, so the count decides."""
        side = self._board.to_move
        lead = scoring.count(self._board, np.flatnonzero(self._agreed).tolist()).lead
        lead = lead if side == BLACK else -lead
        win_rate = (1 + float(np.sign(lead))) / 2
        unsearched = Candidate(PASS, 0, win_rate, line=(PASS,))
        passing = next((rival for rival in candidates if rival.move == PASS), unsearched)
        passing = passing._replace(win_rate=win_rate, score=lead, lower_bound=win_rate)
        playing = next((rival for rival in candidates if rival.move != PASS), passing)
        # A winner has no business in settled territory, whoever's it is.
        gains_nothing = win_rate == 1 and self._owner[playing.move] != EMPTY
        is_lost = win_rate == 0 and playing.win_rate < tolerance.long_shot
        # If the search would pass and the count agrees, a rival has only been lucky so far.
        is_best = candidates[0].move == PASS and _matches(passing, candidates[0], tolerance)
        is_over = gains_nothing or is_lost or is_best or _matches(passing, playing, tolerance)
        return passing if is_over else playing


def is_self_atari(board: Board, move: int) -> bool:
    """And takes nothing. Once the borders are closed, that is only a way to lose a seki."""
    after = board.play(move)
    takes = after.captures[board.to_move] > board.captures[board.to_move]
    return not after[move] or (not takes and len(after.liberties(move)) < 2)


def _matches(candidate: Candidate, best: Candidate, tolerance: Tolerance) -> bool:
    points = tolerance.points + tolerance.spread * best.score_spread
    return (
        candidate.win_rate >= best.win_rate - tolerance.win_rate
        and candidate.score >= best.score - points
    )


@kernel
def _survey(
    root: Leaf,
    ownership: NDArray[np.float32],
    found: Count,
    regions: Regions,
    sure: NDArray[np.int8],
    futile: Mask,
) -> None:
    """Count, and mark the moves in areas that can never change hands, or in one's own eyes."""
    grid = root.grid
    mark_pass_alive(grid, root.suicide, regions, sure)
    for point in range(POINTS):
        if sure[point] != EMPTY:
            ownership[point] = 1 if sure[point] == BLACK else -1
        if grid.colour[point] == EMPTY:
            futile[point] = sure[point] != EMPTY or _is_safe_eye(root, point)
    count(root, ownership, True, found)


@kernel
def _is_safe_eye(root: Leaf, point: int) -> bool:
    """An eye that no chain around it needs filled, to get out of atari."""
    grid = root.grid
    for step in STEPS:
        if grid.chain[point + step] and grid.liberties[grid.chain[point + step]] == 1:
            return False
    return is_eye(grid, point, grid.to_move)
