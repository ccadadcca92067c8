"""The cordon: the attackers' blockade and its gaps, sealed corners, and edge forts."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import ClassVar, Self

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.tafl.board import Board
from moyo.games.tafl.squares import ATTACKERS, ends_of
from moyo.language import N_, _

CONFIDENCE = 0.4  # what a wall is worth depends on whether it can be held
_GAP, _CORNER, _WALL = 0.5, 1.0, 3.0  # pieces: of one gap, a sealed corner, and the last gap
_NEAR_FORT = 3  # gaps; with more, it is not yet a fort in the making
_SHADE = -0.3  # the heat of the king's pocket


@module_type(500, game="tafl")
class Cordon:
    """The blockade around the king, its gaps, sealed corners and edge forts."""

    pocket: tuple[Point, ...] = ()  # the squares that no line of attackers parts from the king
    # As few empty squares as the attackers must fill to cut him off from the edge. None if he is on
    # the edge, or joined to it by his own men.
    gaps: tuple[Point, ...] | None = None
    sealed_corners: tuple[Point, ...] = ()  # exits behind attackers, with no defender inside
    # As few empty squares as the defenders must fill to wall him in on the edge, with room to
    # move. None if he is elsewhere, that cannot be done, or the rules have no edge forts.
    fort_gaps: tuple[Point, ...] | None = None
    advice: tuple[RatedMove, ...] = ()
    reasons: ClassVar = {
        "closes": N_("closes the cordon around the king"),
        "narrows": (
            N_("draws the cordon in, leaving {amount} square to fill"),
            N_("draws the cordon in, leaving {amount} squares to fill"),
        ),
        "tightens": (
            N_("tightens the cordon, taking {amount} square from the king"),
            N_("tightens the cordon, taking {amount} squares from the king"),
        ),
        "opens": N_("opens the cordon at {point}"),
        "breaks": N_("breaks the cordon open"),
        "widens": N_("leaves the attackers {amount} squares to fill before their cordon closes"),
        "holds": N_("holds a gap in the cordon open"),
        "seals": N_("seals off the corner at {point}"),
        "unseals": N_("opens the way to the corner at {point}"),
        "builds": (
            N_("builds an edge fort, with {amount} square still to fill"),
            N_("builds an edge fort, with {amount} squares still to fill"),
        ),
        "walls": N_("walls the king in on the edge"),
        "spoils": N_("hinders the edge fort"),
    }
    implies: ClassVar = {"closes": ("king.shuts", "king.delays")}

    @property
    def is_closed(self) -> bool:
        return self.gaps == ()

    def advising(self, board: Board, read: Callable[[Board], Self]) -> Self:
        """This result with its advice: what `read` says of each move into a gap."""
        gaps = {*(self.gaps or ()), *(self.fort_gaps or () if self._has_fort_begun else ())}
        moves = (move for move in board.legal_moves() if ends_of(move)[1] in gaps)
        effects = (self.effects(read(board.play(move)), board, move) for move in moves)
        return replace(self, advice=tuple(itertools.chain(*effects)))

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        if after.pocket:
            effects = self._of_attackers if board.to_move == ATTACKERS else self._of_defenders
            for value, reason in effects(after, move):
                yield RatedMove(move, value, CONFIDENCE, (reason,))

    def _of_attackers(self, after: Self, move: int) -> Iterator[tuple[float, Reason]]:
        if after.is_closed and not self.is_closed:
            yield _WALL, Reason("closes")
        elif after.is_closed and (lost := len(self.pocket) - len(after.pocket)) > 0:
            yield _GAP, Reason("tightens", amount=lost)
        elif self.is_closed and not after.is_closed:
            yield -_WALL, Reason("opens", point=ends_of(move)[0])
        elif self.gaps and after.gaps and len(after.gaps) < len(self.gaps):
            yield _GAP, Reason("narrows", amount=len(after.gaps))
        for corner in sorted({*self.sealed_corners} ^ {*after.sealed_corners}):
            if corner in after.sealed_corners:
                yield _CORNER, Reason("seals", point=corner)
            elif corner in after.pocket:
                yield -_CORNER, Reason("unseals", point=corner)
        if self._has_fort_begun and _count(after.fort_gaps) > _count(self.fort_gaps):
            yield _CORNER, Reason("spoils")

    def _of_defenders(self, after: Self, move: int) -> Iterator[tuple[float, Reason]]:
        if self.is_closed and not after.is_closed:
            yield _WALL, Reason("breaks")
        elif self.gaps and _count(after.gaps) > len(self.gaps) and ends_of(move)[1] in self.gaps:
            yield _GAP, Reason("holds")
        elif self.gaps and after.gaps and len(after.gaps) > len(self.gaps):
            yield _GAP, Reason("widens", amount=len(after.gaps))
        for corner in self.sealed_corners:
            if corner in after.pocket:
                yield _CORNER, Reason("unseals", point=corner)
        if after._has_fort_begun and _count(after.fort_gaps) < _count(self.fort_gaps):
            left = _count(after.fort_gaps)
            yield (_CORNER, Reason("builds", amount=left)) if left else (_WALL, Reason("walls"))

    @property
    def _has_fort_begun(self) -> bool:
        return _count(self.fort_gaps) <= _NEAR_FORT

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = dict.fromkeys(self.sealed_corners, "square")
        marks.update(dict.fromkeys(self.gaps or (), "circle"))
        if self._has_fort_begun:
            marks.update(dict.fromkeys(self.fort_gaps or (), "triangle"))
        return Drawing(
            marks=marks,
            heat=dict.fromkeys(self.pocket if self.is_closed else (), _SHADE),
            text=_(
                "circles are gaps in the cordon, triangles gaps in a fort, squares sealed corners; "
                "a closed cordon is shaded"
            ),
        )


def _count(gaps: tuple[Point, ...] | None) -> float:
    return math.inf if gaps is None else len(gaps)
