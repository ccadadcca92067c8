"""The evaluator: a first impression of any position, which the search then deepens."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.drawing import Drawing
from moyo.blackboard.questions import question
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.evaluation import Evaluation, Lens
from moyo.games.othello.bitboards import final_score
from moyo.games.othello.board import Board
from moyo.games.othello.discs import DISC, MOST_LEAD, Discs, discs_of
from moyo.games.othello.squares import PASS
from moyo.kernels.primitives import portable
from moyo.language import _

_DOUBT = 3.0  # a move that looks this many discs worse is e times less likely


@module_type(200, game="othello")
class Evaluator:
    """Who is ahead, now and after each move, without search."""

    score: float  # the final lead in discs that the side to move can expect
    score_after: dict[Point, float]  # the same, by legal move
    policy: NDArray[np.float32]  # by move; the better it looks, the likelier

    @question
    def evaluation(self) -> Evaluation:
        """How a search values positions. `evaluation_of` makes one from a function."""
        raise NotImplementedError

    @question
    def value(self) -> float:
        """The lead of the side to move, in discs."""
        return self.score

    def survey(self, board: Board) -> "Evaluator":
        evaluation = self.evaluation()
        after = {move: -_score(evaluation, board.play(move)) for move in board.legal_moves()}
        policy, best = np.zeros(PASS + 1, np.float32), max(after.values(), default=0.0)
        for move, score in after.items():
            policy[move] = np.exp((score - best) / _DOUBT)
        return Evaluator(_score(evaluation, board), after, policy / max(policy.sum(), 1))

    def draw(self) -> Drawing:
        return Drawing(
            labels={
                move: f"{round(score):+d}"
                for move, score in self.score_after.items()
                if move != PASS
            },
            text=_("lead {points}; labels are the lead after each move, without search").format(
                points=f"{self.score:+.1f}"
            ),
        )


def _score(evaluation: Evaluation, board: Board) -> float:
    if board.over:
        return float(final_score(board.mover, board.other))
    if board.must_pass:
        return -_score(evaluation, board.play(PASS))
    return evaluation.value(discs_of(board.mover, board.other)) / DISC


def evaluation_of(lead: Callable[..., float], *numbers: float) -> Evaluation:
    """From `lead(mover, other, *numbers)`, which takes bitboards and gives the mover's lead.

    A kernel is compiled into the search. A plain function is called back, which is far slower.
    """
    return Lens(Discs, _bitboards, DISC, MOST_LEAD).evaluation(lead, numbers)


@portable
def _bitboards(discs: Discs) -> tuple[int, int]:
    return discs.mover, discs.other
