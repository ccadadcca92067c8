"""Endgame: the result of perfect play, once few squares are empty."""

from collections.abc import Iterable
from enum import Enum
from typing import ClassVar, NamedTuple

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.choice import Choice
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.questions import ToMove, checked_question
from moyo.blackboard.replies import Unspoken
from moyo.blackboard.types import module_type
from moyo.errors import MoyoError
from moyo.games.base import Move
from moyo.games.othello.board import Board
from moyo.games.othello.squares import PASS
from moyo.language import N_, _

MOST_EMPTIES = 36  # each one more multiplies the work by about three, and this many can take days
_STEP = 2  # scores are even, so this is the least by which one move can beat another


class Outcome(Enum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"

    @staticmethod
    def between(least: int, most: int) -> "Outcome":
        """Of a score that lies within these bounds."""
        if least > 0 or most < 0:
            return Outcome.WIN if least > 0 else Outcome.LOSS
        return Outcome.DRAW if least == most else Outcome.UNKNOWN


class Ending(NamedTuple):
    """A move, and how the game ends after it for the side that plays it."""

    move: Move | None  # None when the game is over
    outcome: Outcome  # only ever what is proved, as is the score
    score: int | None = None  # the final lead in discs, with the empty squares going to the winner
    estimate: Unspoken[int | None] = None  # of the score, where that is not proved
    line: Unspoken[tuple[int, ...]] = ()  # perfect play, starting with the move
    nodes: Unspoken[int] = 0

    @staticmethod
    def exact(line: Iterable[int], score: int) -> "Ending":
        line = tuple(line)
        move = Move(line[0]) if line else None
        return Ending(move, Outcome.between(score, score), score, line=line)

    @property
    def worth(self) -> int:
        """The score or, failing that, the least margin that the outcome allows."""
        margins = {Outcome.WIN: _STEP, Outcome.LOSS: -_STEP}
        return margins.get(self.outcome, 0) if self.score is None else self.score


def _within_reach(board: Board, _side: int) -> None:
    if board.empties > MOST_EMPTIES:
        raise MoyoError(f"{board.empties} squares are empty; the most to solve is {MOST_EMPTIES}")


@module_type(900, game="othello")
class Endgame:
    """The result of perfect play after each move, once few squares are empty."""

    endings: tuple[Ending, ...] = ()  # of every move, best first; none while too many are empty
    advice: tuple[RatedMove, ...] = ()
    reasons: ClassVar = {
        "wins_by": N_("wins by {amount} discs with perfect play: {line}"),
        "loses_by": N_("loses by {amount} discs with perfect play: {line}"),
        "holds_to": N_("keeps the loss to {amount} discs, the least possible: {line}"),
        "draws_by": N_("draws with perfect play: {line}"),
        "win": N_("wins with perfect play"),
        "draw": N_("draws with perfect play"),
        "loss": N_("loses with perfect play"),
        "costs": N_("ends {amount} discs worse than {point} with perfect play"),
        "misses_win": N_("lets the win slip, which {point} would have kept"),
        "misses_draw": N_("lets the draw slip, which {point} would have kept"),
    }
    notable: ClassVar = dict.fromkeys(("misses_win", "misses_draw"), N_("Endgame"))

    @staticmethod
    def of(endings: Iterable[Ending]) -> "Endgame":
        """The whole result, with its advice, from the proved ending of every move."""
        ranked = tuple(sorted(endings, key=lambda ending: (-ending.worth, ending.move)))
        return Endgame(ranked, tuple(_rate(ending, ranked) for ending in ranked))

    @checked_question(_within_reach)
    def solve(self, side: ToMove) -> Ending:
        """The best move, the outcome and the score, however long they take to prove."""
        if not self.endings:
            raise NotImplementedError
        return self.endings[0]

    @checked_question(_within_reach)
    def estimate(self, side: ToMove) -> Ending:
        """As much as `solve` has found when the time for a move is up."""
        return self.solve(side)

    def solved(self) -> Choice | None:
        if not self.endings or (best := self.endings[0]).move is None:
            return None
        win_rate = {Outcome.WIN: 1.0, Outcome.LOSS: 0.0}.get(best.outcome, 0.5)
        return Choice.proved(best.line or (best.move,), win_rate, best.score)

    def draw(self) -> Drawing:
        placed = [ending for ending in self.endings if ending.move != Move(PASS)]
        if not placed:
            return Drawing()
        signs = {Outcome.WIN: "+", Outcome.DRAW: "0", Outcome.LOSS: "-"}
        return Drawing(
            marks={e.move: "circle" for e in placed if e.worth == placed[0].worth},
            labels={e.move: f"{e.score:+d}" if e.score else signs[e.outcome] for e in placed},
            lines=(placed[0].line,),
            text=_("labels are the mover's final lead with perfect play; the best are circled"),
        )


def _rate(ending: Ending, ranked: tuple[Ending, ...]) -> RatedMove:
    """A best move gains its lead over the next best, and any other loses what it falls short."""
    assert ending.move is not None
    best = ranked[0]
    cost = best.worth - ending.worth
    reasons = [_result(ending, is_best=not cost)]
    if ending.outcome != best.outcome:
        reasons.append(Reason(f"misses_{best.outcome.value}", point=best.move))
    if cost and ending.score is not None:
        reasons.append(Reason("costs", point=best.move, amount=cost))
    gain = next((best.worth - other.worth for other in ranked if other.worth < best.worth), _STEP)
    return RatedMove(ending.move, float(-cost or gain), 1.0, tuple(reasons))


def _result(ending: Ending, *, is_best: bool) -> Reason:
    if ending.score is None:
        return Reason(ending.outcome.value)
    kinds = {Outcome.WIN: "wins_by", Outcome.DRAW: "draws_by"}
    kind = kinds.get(ending.outcome, "holds_to" if is_best else "loses_by")
    return Reason(kind, line=ending.line, amount=abs(ending.score))
