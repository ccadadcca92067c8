"""The evaluator of any grid game: one function, which the search calls at each leaf."""

import functools
from collections.abc import Callable
from typing import Any

from moyo.blackboard.drawing import Drawing
from moyo.blackboard.questions import question
from moyo.blackboard.types import module_type
from moyo.games.base import NOBODY
from moyo.games.evaluation import MOST_VALUE, Evaluation, Lens
from moyo.games.grid.board import Board
from moyo.games.grid.rules import FAMILY, Grid
from moyo.kernels.primitives import portable
from moyo.language import _

UNIT = 100  # of the search's values, in one point of a lead
MOST_LEAD = MOST_VALUE / UNIT


@module_type(200, game=FAMILY)
class Evaluator:
    """Who is ahead, now and after each move, without search."""

    score: float  # for the side to move
    score_after: dict[int, float]  # the same, by legal move

    @question
    def evaluation(self) -> Evaluation:
        """How a search values positions. `evaluation_of` makes one from a function."""
        raise NotImplementedError

    @question
    def value(self) -> float:
        """The lead of the side to move."""
        return self.score

    def survey(self, board: Board) -> "Evaluator":
        lead = functools.partial(_lead, self.evaluation())
        after = {move: -lead(board.play(move)) for move in board.legal_moves()}
        return Evaluator(lead(board), after)

    def draw(self) -> Drawing:
        best_first = sorted(self.score_after.items(), key=lambda item: -item[1])
        return Drawing(
            labels={move: f"{round(10 * score):+d}" for move, score in best_first},
            text=_("labels are the lead after each move, in tenths"),
        )


def _lead(evaluation: Evaluation, board: Board) -> float:
    if board.over:
        return {NOBODY: 0.0, board.to_move: MOST_LEAD}.get(board.winner, -MOST_LEAD)
    return evaluation.value(board.grid) / UNIT


def evaluation_of(lead: Callable[..., float], *numbers: float) -> Evaluation:
    """From `lead(cells, side, *numbers)`, which says by how much that side, to move, is ahead."""
    return Lens(Grid, _cells_and_side, UNIT).evaluation(lead, numbers)


@portable
def _cells_and_side(grid: Grid) -> tuple[Any, int]:
    return grid.cells[: grid.height, : grid.width], grid.side
