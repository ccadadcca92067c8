"""Fuseki: the opening of the whole board."""

from collections.abc import Iterator
from typing import ClassVar

from moyo.blackboard.advice import RatedMove
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.types import module_type
from moyo.games.go.board import Board
from moyo.games.go.points import EMPTY
from moyo.language import N_, _

_OPENING = 0.17  # the share of the points that is filled when the opening ends
_RESTATEMENTS = (  # of an enclosure, an approach or an invasion
    *("attack.caps", "attack.presses", "attack.reinforces", "shape.cap"),
    *("shape.knights_move", "shape.large_knights_move", "shape.one_space_jump"),
)
_DRAWN = 12  # moves


def is_opening(board: Board) -> bool:
    return board.stones.count(EMPTY) >= (1 - _OPENING) * len(board.points)


@module_type(1700, game="go")
class Fuseki:
    """The openings that professionals play, and the big points in the corners and on the sides."""

    advice: tuple[RatedMove, ...]
    lesser: tuple[RatedMove, ...] = ()  # ideas that are recognised but not advised
    reasons: ClassVar = {
        "book": N_("a known opening, {share} of {amount} professional games"),
        "empty_corner": N_("takes an empty corner"),
        "centre": N_("takes the centre of a small board"),
        "encloses": N_("encloses the corner with {stones}"),
        "encloses_knight": N_("encloses the corner with a knight's move from {stones}"),
        "encloses_large_knight": N_("encloses the corner with a large knight's move from {stones}"),
        "encloses_one_space": N_("encloses the corner with a one-space jump from {stones}"),
        "encloses_two_space": N_("encloses the corner with a two-space jump from {stones}"),
        "approaches": N_("approaches {stones}"),
        "approaches_knight": N_("makes a knight's approach to {stones}"),
        "approaches_large_knight": N_("makes a large knight's approach to {stones}"),
        "approaches_one_space": N_("makes a one-space approach to {stones}"),
        "approaches_two_space": N_("makes a two-space approach to {stones}"),
        "three_three": N_("invades at the 3-3 point, under {stones}"),
        "pincers": N_("pincers {stones}"),
        "big_point": N_("takes the big point on the side, between {stones} and {point}"),
        "wedges": N_("splits {opponent}'s side between {stones} and {point}"),
        "extends": N_("extends along the side from {stones}"),
        "checks": N_("extends from {stones}, and checks {opponent} at {point}"),
        "invades": N_("invades the side between {stones} and {point}"),
    }
    implies: ClassVar = {
        **{kind: _RESTATEMENTS for kind in reasons if kind.startswith(("approaches", "encloses"))},
        "three_three": _RESTATEMENTS,
        "pincers": ("attack.presses",),
    }

    def effects(self, after: "Fuseki", board: Board, move: int) -> Iterator[RatedMove]:
        return (rated for rated in self.lesser if rated.move == move)

    def draw(self) -> Drawing:
        best = sorted(self.advice, key=lambda rated: -rated.value * rated.confidence)[:_DRAWN]
        return Drawing(
            marks={r.move: "circle" for r in best if any(why.kind == "book" for why in r.reasons)},
            labels={rated.move: f"{rated.value:.0f}" for rated in best},
            text=_("labels are the points that big moves are worth; circles are known openings"),
        )
