"""The evaluator: a first impression of any position, which the search then deepens."""

import math
from collections.abc import Callable

import numpy as np

from moyo.blackboard.drawing import Drawing
from moyo.blackboard.questions import question
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.evaluation import Evaluation, Lens
from moyo.games.tafl.board import Board
from moyo.games.tafl.squares import ATTACKERS, BORDER, EMPTY, NOWHERE
from moyo.games.tafl.state import State, set_up
from moyo.kernels import allocate
from moyo.kernels.primitives import portable
from moyo.language import _

PIECE = 200  # the value of about one piece, on a board of the usual size
EVEN_ODDS = 400  # the lead that makes the odds of winning e to 1


@module_type(200, game="tafl")
class Evaluator:
    """Who is ahead, and what each piece is worth, without search."""

    to_move: int
    score: float  # that side's lead, in pieces
    win_rate: float
    worth: dict[Point, float]  # what its side would lose with each piece but the king

    @question
    def evaluation(self) -> Evaluation:
        """How a search values positions. `evaluation_of` makes one from a function."""
        raise NotImplementedError

    def survey(self, board: Board) -> "Evaluator":
        if board.over:
            winner = board.result().winner
            return Evaluator(
                board.to_move, 0.0, float(winner == board.to_move) if winner else 0.5, {}
            )
        evaluation, state = self.evaluation(), allocate(State)

        def value_without(square: int) -> int:
            left = bytearray(board.squares)
            left[square] = EMPTY if square else BORDER
            squares = np.frombuffer(bytes(left), np.uint8)
            set_up(state, board.rules.tables, squares, board.to_move, board.berserker or NOWHERE)
            return evaluation.value(state)

        value = value_without(NOWHERE)
        worth = {
            square: (value - value_without(square)) / (PIECE if side == board.to_move else -PIECE)
            for square, side in board.pieces().items()
            if square != board.king
        }
        return Evaluator(board.to_move, value / PIECE, win_rate_of(value), worth)

    def draw(self) -> Drawing:
        words = (
            _("the attackers' win rate is {share}, lead {pieces}; labels are each piece's worth")
            if self.to_move == ATTACKERS
            else _(
                "the defenders' win rate is {share}, lead {pieces}; labels are each piece's worth"
            )
        )
        return Drawing(
            labels={
                square: f"{worth:.1f}" if 0 <= worth < 9.5 else f"{max(min(worth, 99), -99):.0f}"
                for square, worth in self.worth.items()
            },
            text=words.format(share=f"{self.win_rate:.0%}", pieces=f"{self.score:+.1f}"),
        )


def win_rate_of(value: float) -> float:
    return (1 + math.tanh(value / EVEN_ODDS / 2)) / 2


def evaluation_of(lead: Callable[..., float], *numbers: float) -> Evaluation:
    """From `lead(state, *numbers)`: the lead of the side to move in an unfinished game, in pieces.

    A kernel is compiled into the search. A plain function is called back, which is far slower.
    """
    return Lens(State, _whole, PIECE).evaluation(lead, numbers)


@portable
def _whole(state: State) -> tuple[State]:
    return (state,)
