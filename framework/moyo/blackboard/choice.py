"""The last module type of every game: the move to play."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.drawing import Drawing
from moyo.blackboard.questions import ToMove, question
from moyo.blackboard.types import LAST_NUMBER, module_type
from moyo.games.base import Move

_DRAWN_CANDIDATES = 8


class Candidate(NamedTuple):
    """A move that the search weighed. Figures are for the side to move."""

    move: int
    visits: int
    win_rate: float
    score: float = 0.0  # the expected lead
    score_spread: float = 0.0
    prior: float = 0.0
    lower_bound: float = 0.0  # of the win rate
    line: tuple[int, ...] = ()  # best play, starting with this move
    exact: bool = False  # whether the result is proved


@module_type(LAST_NUMBER, name="move")
class Choice:
    """The move to play, or RESIGN, and what else was weighed."""

    move: int
    candidates: tuple[Candidate, ...] = ()  # best first
    win_rate: float | None = None  # for the side to move, as are the next two
    score: float | None = None
    ownership: NDArray[np.float32] | None = None  # by point
    visits: int = 0  # or nodes
    depth: int = 0  # in plies, for a search that has one

    @staticmethod
    def proved(line: tuple[int, ...], win_rate: float, score: float | None = None) -> "Choice":
        """The first move of best play, whose result is certain."""
        best = Candidate(line[0], 1, win_rate, score or 0.0, line=line, exact=True)
        return Choice(best.move, (best._replace(lower_bound=win_rate),), win_rate, score)

    @property
    def weighed(self) -> tuple[Candidate, ...]:
        """The candidates or, from a module that lists none, its move with what figures it has."""
        win_rate = 0.5 if self.win_rate is None else self.win_rate
        return self.candidates or (Candidate(self.move, self.visits, win_rate, self.score or 0.0),)

    @question
    def reg_genmove(self, side: ToMove) -> Move:
        """The move that this side would play."""
        return Move(self.move)

    def draw(self) -> Drawing:
        best = self.candidates[:_DRAWN_CANDIDATES]
        return Drawing(
            marks={self.move: "circle"},
            labels={candidate.move: f"{100 * candidate.win_rate:.0f}" for candidate in best},
            lines=tuple(candidate.line for candidate in best[:1]),
        )
