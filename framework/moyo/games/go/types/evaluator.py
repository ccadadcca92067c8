"""The evaluator: a first impression of any position, which the search then deepens."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.drawing import Drawing
from moyo.blackboard.effort import Seed
from moyo.blackboard.questions import question
from moyo.blackboard.types import module_type
from moyo.games.go.board import Board
from moyo.games.go.leaf import Leaves, leaves_of
from moyo.games.go.points import BLACK
from moyo.language import _

_SAMPLES = 16  # of an evaluator that plays games out, since one playout says little
_DRAWN_MOVES = 8


@module_type(200, game="go")
class Evaluator:
    """The likely moves, and who is ahead, without search."""

    to_move: int  # the figures are for this side
    policy: NDArray[np.float32]  # by move; sums to 1
    win_rate: float
    score: float
    ownership: NDArray[np.float32]  # by point, from -1 to 1

    @question
    def evaluate(self, leaves: Leaves) -> None:
        """Fill in each leaf. A search calls this from several threads at once."""
        raise NotImplementedError

    def survey(self, board: Board, seed: Seed) -> "Evaluator":
        leaves = leaves_of([board], seed)
        self.evaluate(leaves)
        if leaves.has_played[0]:
            leaves = Leaves(cast(Any, leaves.repeat(_SAMPLES)))
            leaves.seed += np.arange(_SAMPLES)
            leaves.skips_policy[1:] = True
            self.evaluate(leaves)
        weights = leaves.policy[0] * leaves.legal[0]
        policy = weights if weights.any() else leaves.legal[0].astype(np.float32)
        win_rate, score = float(leaves.win_rate.mean()), float(leaves.score.mean())
        return Evaluator(
            board.to_move, policy / policy.sum(), win_rate, score, leaves.ownership.mean(0)
        )

    def draw(self) -> Drawing:
        likeliest = np.argsort(-self.policy, kind="stable")[:_DRAWN_MOVES].tolist()
        for_black = self.ownership if self.to_move == BLACK else -self.ownership
        return Drawing(
            labels={
                move: f"{100 * self.policy[move]:.0f}" for move in likeliest if self.policy[move]
            },
            heat={point: owned for point, owned in enumerate(for_black.tolist()) if owned},
            text=_("win rate {share}, lead {points}; labels are the policy, in a hundred").format(
                share=f"{self.win_rate:.0%}", points=f"{self.score:+.1f}"
            ),
        )
