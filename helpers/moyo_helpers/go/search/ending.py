"""When to pass and when to resign.

A search left to itself plays on for as long as that loses nothing, and is glad to end a game that
the count happens to favour. So the board is read as a player would read it: nobody passes while it
is open; once it is closed, the last chores come first and then a pass, unless the search finds
them clearly worse than its own choice.
"""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.choice import Candidate, Choice
from moyo.games.base import opponent
from moyo.games.go import scoring
from moyo.games.go.benson import Regions, mark_pass_alive
from moyo.games.go.board import Board
from moyo.games.go.leaf import Leaf
from moyo.games.go.points import BLACK, EMPTY, PASS, POINTS, STEPS, WHITE
from moyo.games.go.random_play import is_eye
from moyo.kernels import allocate, kernel
from moyo_helpers.go.search.counting import Count, count
from moyo_helpers.go.search.root import ByMove, Mask, best_among

CLOSING_PRIOR = 0.25  # for a pass, and for the chores together, so that they are well searched

# How much worse than the search's choice a chore or a pass may look, and be put down to noise.
WIN_RATE_TOLERANCE = 0.05
SCORE_TOLERANCE, SPREAD_TOLERANCE = 0.6, 0.3  # points, and a share of the score's spread
LOST_ANYWAY = 0.1

HOPELESS = 0.02  # a win rate
LEAST_VISITS_TO_RESIGN = {True: 200, False: 8}  # by RAVE
RESIGNING_MOVES = 0.25  # for each point of the board: none before then
# The deficit that is still worth playing on with, while the whole board is undecided.
COMEBACK_SHARE = 0.12  # of the board
HANDICAP_STONE = 0.75  # points for each line of the board
LEAST_DEFICIT = 2.0


class Ending:
    """How near the game is to its end, given who is expected to own each point."""

    def __init__(
        self, board: Board, root: Leaf, ownership: NDArray[np.float32], wanted: Mask, clean_up: bool
    ) -> None:
        """`ownership` is Black's, and `wanted` has the legal moves that are not to be avoided."""
        self._board, self._clean_up = board, clean_up
        found, futile = allocate(Count), np.zeros(POINTS, np.bool_)
        _survey(root, ownership, found, allocate(Regions), np.zeros(POINTS, np.int8), futile)
        self.is_open = bool(found.is_open)

        stones = np.frombuffer(board.stones, np.uint8)
        self.chores: Mask = wanted & ~futile & (found.owner == EMPTY) & (stones == EMPTY)  # dame
        self._dead = (stones != EMPTY) & (found.stones == EMPTY)
        dead = self._dead & (stones == opponent(board.to_move))
        captures = np.zeros(POINTS, np.bool_)
        if clean_up or not board.rules.removes_dead:
            captures = wanted & np.any([np.roll(dead, step) for step in STEPS], axis=0)
        self.chores |= captures
        self.allowed: Mask = wanted & ~futile | captures
        self.allowed[PASS] = False
        may_pass = wanted[PASS] and not self.is_open and not (clean_up and captures.any())
        if not self.allowed.any() and not wanted[PASS]:
            self.allowed = wanted.copy()
        self.allowed[PASS] = may_pass or not self.allowed.any()
        self._must_capture = bool(captures.any())
        self._owner = found.owner

    def priors(self, priors: ByMove) -> ByMove:
        if self.is_open:
            return priors
        closing = priors + CLOSING_PRIOR * self.chores / max(int(self.chores.sum()), 1)
        closing[PASS] += CLOSING_PRIOR
        return closing

    def choose(self, candidates: Sequence[Candidate]) -> Candidate:
        """The search's own choice, which comes first, or a way to finish that is as good."""
        best, side = candidates[0], self._board.to_move
        if self.is_open:
            return best
        chore = best_among(candidates, self.chores)
        if chore and _matches(chore, best):
            return chore
        if chore and self._must_capture:
            throws_the_game = chore.win_rate < best.win_rate - WIN_RATE_TOLERANCE
            if not throws_the_game or (self._clean_up and self._owner[best.move] == side):
                return chore
        if not self.allowed[PASS]:
            return best
        passing = next((candidate for candidate in candidates if candidate.move == PASS), None)
        is_forlorn = best.win_rate < LOST_ANYWAY and self._owner[best.move] == opponent(side)
        if not self._board.passes or self._must_capture:
            return passing if passing and (is_forlorn or _matches(passing, best)) else best

        # A pass would end the game, so the count decides.
        lead = scoring.count(self._board, np.flatnonzero(self._dead).tolist()).lead
        lead = lead if side == BLACK else -lead
        win_rate = (1 + float(np.sign(lead))) / 2
        final = (passing or Candidate(PASS, 0, 0.0, line=(PASS,)))._replace(
            win_rate=win_rate, score=lead
        )
        playing = next((candidate for candidate in candidates if candidate.move != PASS), final)
        # A stone inside one's own territory cannot add to the count.
        gains_nothing = win_rate == 1 and self._owner[playing.move] == side
        is_lost = playing.win_rate < LOST_ANYWAY and win_rate == 0
        return final if gains_nothing or is_lost or _matches(final, playing) else playing


def is_hopeless(board: Board, choice: Choice, rave: bool) -> bool:
    """Whether the game is lost by more than the opponent's mistakes could still give back."""
    area = board.width * board.height
    best = max(choice.candidates, key=lambda candidate: candidate.visits)
    if choice.move == PASS or choice.ownership is None or best.win_rate > HOPELESS:
        return False
    if choice.visits < LEAST_VISITS_TO_RESIGN[rave] or board.move_number < RESIGNING_MOVES * area:
        return False
    comeback = COMEBACK_SHARE * area
    if board.to_move == WHITE:
        comeback += HANDICAP_STONE * area**0.5 * _handicap(board)
    undecided = 1 - float(np.abs(choice.ownership).sum()) / area
    # The handicap is not used up evenly, so most of it is kept until late.
    return bool(-best.score > LEAST_DEFICIT + comeback * min(2 * undecided, 1))


def _handicap(board: Board) -> int:
    """Counted on the board, since some clients send the stones as ordinary moves."""
    from_the_start = reversed(list(board.history()))
    opening = takewhile(lambda earlier: WHITE not in earlier.stones, from_the_start)
    stones = max(earlier.stones.count(BLACK) for earlier in opening)
    return max(stones if stones > 1 else 0, board.setup.handicap)


def _matches(candidate: Candidate, best: Candidate) -> bool:
    tolerance = SCORE_TOLERANCE + SPREAD_TOLERANCE * best.score_spread
    return (
        candidate.win_rate >= best.win_rate - WIN_RATE_TOLERANCE
        and candidate.score >= best.score - tolerance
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
