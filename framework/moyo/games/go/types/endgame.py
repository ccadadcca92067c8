"""Endgame: what each open boundary is worth, and who keeps the initiative there."""

import math
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import ClassVar, NamedTuple, Self

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK
from moyo.games.go.readings import Certainty, playable_advice
from moyo.language import N_, _


class Initiative(Enum):
    GOTE = "gote"  # whoever plays here gives up the turn
    SENTE = "sente"  # the opponent must answer
    REVERSE_SENTE = "reverse_sente"  # gote, but it takes away the opponent's sente
    DOUBLE_SENTE = "double_sente"  # sente for either side

    @property
    def weight(self) -> float:
        """How many points of gote one point of this is worth."""
        return {Initiative.GOTE: 1.0, Initiative.DOUBLE_SENTE: 3.0}.get(self, 2.0)


class Play(NamedTuple):
    """A move at a boundary."""

    line: tuple[Point, ...]  # the move, and those expected after it in turn
    value: float  # the points between this and the opponent's playing here first
    initiative: Initiative = Initiative.GOTE

    @property
    def move(self) -> Point:
        return self.line[0]

    @property
    def urgency(self) -> float:
        """Its value as a gote, by which plays of different kinds compare."""
        return self.value * self.initiative.weight


class Boundary(NamedTuple):
    points: tuple[Point, ...]  # the gap between the two sides
    black: tuple[Play, ...]  # the best first
    white: tuple[Play, ...]

    def plays(self, colour: int) -> tuple[Play, ...]:
        return self.black if colour == BLACK else self.white


_KINDS = [each.value for each in Initiative]
_ONCE = [f"endgame.{kind}" for kind in _KINDS]  # a move on two boundaries has the greater said


@module_type(1900, game="go")
class Endgame:
    """The value of boundary plays in points, and whether they are sente or gote."""

    boundaries: tuple[Boundary, ...]  # by their points; only those that can be counted
    neutral: tuple[Point, ...]  # points that are worth nothing to either side
    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {
        "gote": (N_("gote, about {amount} point"), N_("gote, about {amount} points")),
        "sente": (N_("sente, about {amount} point"), N_("sente, about {amount} points")),
        "reverse_sente": (
            N_("reverse sente, about {amount} point"),
            N_("reverse sente, about {amount} points"),
        ),
        "double_sente": (
            N_("double sente, about {amount} point"),
            N_("double sente, about {amount} points"),
        ),
        "neutral": N_("fills a neutral point"),
    }
    implies: ClassVar = dict.fromkeys(_KINDS, (*_ONCE, "territory.surrounds", "territory.destroys"))

    @staticmethod
    def of(boundaries: Iterable[Boundary], neutral: Iterable[Point], board: Board) -> "Endgame":
        """The whole result, with its advice: the best plays at each boundary."""
        found = tuple(sorted(boundaries, key=lambda boundary: boundary.points))
        rated = {
            play.move: _rate(play)
            for plays in (boundary.plays(board.to_move) for boundary in found)
            for play in plays
            if play.value == plays[0].value
        }
        return Endgame(found, tuple(sorted(neutral)), playable_advice(rated.values(), board))

    def play_at(self, move: int, colour: int) -> Play | None:
        """What this move is worth to this side, if it has been counted."""
        plays = (play for boundary in self.boundaries for play in boundary.plays(colour))
        return next((play for play in plays if play.move == move), None)

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        if play := self.play_at(move, board.to_move):
            yield _rate(play)
        elif move in self.neutral:
            reason = Reason("neutral", line=(move,))
            yield RatedMove(move, 0.0, Certainty.ESTIMATED.confidence, (reason,))

    def draw(self) -> Drawing:
        reasons = [rated.reasons[0] for rated in self.advice]
        return Drawing(
            marks=dict.fromkeys(self.neutral, "cross"),
            labels={each.line[0]: f"{each.amount:.0f}{each.kind[0]}" for each in reasons},
            text=_(
                "labels are points, in gote (g), sente (s), reverse sente (r) or double sente (d); "
                "crosses are neutral"
            ),
        )


def _rate(play: Play) -> RatedMove:
    reason = Reason(play.initiative.value, line=play.line, amount=math.floor(play.value + 0.5))
    return RatedMove(play.move, play.urgency, Certainty.ESTIMATED.confidence, (reason,))
