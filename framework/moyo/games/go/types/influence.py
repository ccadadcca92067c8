"""Influence: each side's claim on each point, and the frameworks that the claims make."""

from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.advice import RatedMove
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.go.points import BLACK
from moyo.language import N_, _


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
    }

    def of(self, colour: int) -> NDArray[np.float32]:
        return self.black if colour == BLACK else self.white

    def at(self, point: int) -> Framework | None:
        """The framework that this point lies in."""
        return next((found for found in self.frameworks if point in found.points), None)

    def draw(self) -> Drawing:
        lead = (self.black - self.white).tolist()
        return Drawing(
            heat={point: share for point, share in enumerate(lead) if share},
            labels={found.heart: f"{found.size:.0f}" for found in self.frameworks},
            text=_("labels are the sizes of frameworks, in points"),
        )
