"""Influence: each side's claim on each point, and the frameworks that the claims make."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.types import module_type
from moyo.games.base import Point, opponent
from moyo.games.go.bearings import line_of, steps_to
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, PASS
from moyo.language import N_, _

CLAIMED = 0.25  # the ownership from which a point is part of a framework
_NOTICEABLE = 2.2  # points
_NEAR = 2  # steps from a framework, within which a move bears on it
_DEEP = 0.3  # a lead in influence, beyond which a point is inside a framework
_LOWEST_BUILDING = 3  # the line; a lower move only takes territory
_INVADED_LINE = 4  # higher moves only reduce
_VALUE, _CONFIDENCE = 0.5, 0.4  # the share of a change that lasts


class Framework(NamedTuple):
    """A large sphere of influence that is not yet territory: a moyo."""

    colour: int
    points: tuple[Point, ...]  # sorted
    size: float  # the points that it is expected to yield
    heart: Point  # names it


@module_type(1200, game="go")
class Influence:
    """Each side's influence by point, and the frameworks."""

    black: NDArray[np.float32]  # by point, from 0 to 1; the two add up to 1 at most
    white: NDArray[np.float32]
    frameworks: tuple[Framework, ...] = ()  # by lowest point
    advice: tuple[RatedMove, ...] = ()

    reasons: ClassVar = {
        "enlarges": N_("enlarges {player}'s framework around {point}"),
        "limits": N_("keeps {opponent}'s framework around {point} from growing"),
        "junction": N_("takes the point where the two sides' frameworks meet"),
        "deepens": N_("strengthens {player}'s framework around {point}"),
        "builds": N_("builds a framework around {point}"),
        "reduces": N_("reduces {opponent}'s framework around {point}"),
        "invades": N_("invades {opponent}'s framework around {point}"),
    }

    def of(self, colour: int) -> NDArray[np.float32]:
        return self.black if colour == BLACK else self.white

    def at(self, point: int) -> Framework | None:
        """The framework that this point lies in."""
        return next((found for found in self.frameworks if point in found.points), None)

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        """Only a move that touches no stone is about frameworks."""
        player, rival = board.to_move, opponent(board.to_move)
        if move == PASS or any(board[near] for near in board.neighbours(move)):
            return
        lead = self.of(player) - self.of(rival)
        gains = after.of(player) - after.of(rival) - lead
        gains[move] = 0
        ours = [found for found in after.frameworks if found.colour == player]
        for found in ours + [found for found in self.frameworks if found.colour == rival]:
            gain = float(gains[list(found.points)].sum())
            if gain < _NOTICEABLE or steps_to(move, found.points) > _NEAR:
                continue
            if found.colour == rival:
                is_deep = move in found.points and line_of(board, move) <= _INVADED_LINE
                kind, heart = "invades" if is_deep else "reduces", found.heart
            elif earlier := self._within(found):
                is_border = lead[move] < _DEEP and found.size > earlier.size
                kind, heart = "enlarges" if is_border else "deepens", earlier.heart
            elif line_of(board, move) >= _LOWEST_BUILDING:
                kind, heart = "builds", found.heart
            else:
                continue
            yield RatedMove(move, _VALUE * gain, _CONFIDENCE, (Reason(kind, (), (move,), heart),))

    def _within(self, later: Framework) -> Framework | None:
        """The largest framework that grew into this one."""
        same = (f for f in self.frameworks if f.colour == later.colour and f.heart in later.points)
        return max(same, key=lambda found: found.size, default=None)

    def draw(self) -> Drawing:
        lead = (self.black - self.white).tolist()
        return Drawing(
            heat={point: share for point, share in enumerate(lead) if share},
            labels={found.heart: f"{found.size:.0f}" for found in self.frameworks},
            text=_("labels are the sizes of frameworks, in points"),
        )
