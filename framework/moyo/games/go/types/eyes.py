"""Eyes: the spaces in which a group may make eyes, how many, and the points that decide it."""

import functools
from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple, Self

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import question
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.go.benson import EYES_TO_LIVE
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, EMPTY, STEPS, WHITE
from moyo.games.go.readings import Certainty
from moyo.language import N_, _

_POINTS_PER_EYE = 2.0  # what an eye is worth when nothing is known of the group's need for it


class EyeValue(NamedTuple):
    """The answer to `eval_eye`: `1 1`, `1 2 B1 B1`, or `-1` outside any eye space."""

    least: int  # eyes, up to two, if the attacker moves first
    most: int | None = None  # if the owner does
    attack: Point | None = None  # the vital points, where the two numbers differ
    defence: Point | None = None


NO_EYE_SPACE = EyeValue(-1)


class EyeSpace(NamedTuple):
    colour: int  # of its owner
    points: tuple[Point, ...]  # empty, or under the opponent's dead stones
    least: int
    most: int
    attack: Point | None = None
    defence: Point | None = None
    marginal: tuple[Point, ...] = ()  # those of its points at which the opponent can walk in
    false: tuple[Point, ...] = ()  # those that the opponent's stones on the diagonals spoil
    certainty: Certainty = Certainty.ESTIMATED  # unknown if it was too large to read

    @property
    def value(self) -> EyeValue:
        return EyeValue(self.least, self.most, self.attack, self.defence)


@module_type(800, game="go")
class Eyes:
    """Eye spaces, with how many eyes each is worth, its false eyes and its vital points."""

    spaces: tuple[EyeSpace, ...]  # by colour and lowest point
    reasons: ClassVar = {
        "makes_an_eye": N_("makes an eye"),
        "makes_two_eyes": N_("makes two eyes of this space"),
        "destroys_an_eye": N_("destroys an eye"),
        "takes_the_vital_point": N_("reduces this space to one eye"),
    }
    describes: ClassVar = True  # only life_and_death knows whether the eye matters

    def __iter__(self) -> Iterator[EyeSpace]:
        return iter(self.spaces)

    @question
    def eval_eye(self, point: Point) -> EyeValue:
        """The least and most eyes of the space on this point, and its vital points."""
        space = self.at(point)
        return space.value if space else NO_EYE_SPACE

    def survey(self, board: Board) -> "Eyes":
        """Ask about each empty region that only one side's stones border."""
        spaces, seen = [], set[Point]()
        for point in board.points:
            if board[point] == EMPTY and point not in seen:
                seen |= (region := board.chain(point))
                walls = {board[wall] for each in region for wall in board.neighbours(each)}
                if len(owner := walls & {BLACK, WHITE}) == 1:
                    least, most, attack, defence = self.eval_eye(point)
                    if most is not None:
                        points = tuple(sorted(region))
                        spaces.append(EyeSpace(owner.pop(), points, least, most, attack, defence))
        return Eyes(tuple(sorted(spaces)))

    def at(self, point: int) -> EyeSpace | None:
        """The space on this point. Where a dead group's lies inside its captor's, the smaller."""
        return min(self._by_point.get(point, ()), key=lambda each: len(each.points), default=None)

    def of(self, stones: Iterable[int], colour: int | None = None) -> tuple[EyeSpace, ...]:
        """The spaces that these stones border, and that are their own if `colour` is given."""
        own = set(stones)
        beside = {stone + step for stone in own for step in STEPS}
        found = {space for point in beside for space in self._by_point.get(point, ())}
        return tuple(
            space
            for space in sorted(found)
            if colour in (None, space.colour) and own.isdisjoint(space.points)
        )

    @functools.cached_property
    def _by_point(self) -> dict[int, list[EyeSpace]]:
        found: dict[int, list[EyeSpace]] = {}
        for space in self:
            for point in space.points:
                found.setdefault(point, []).append(space)
        return found

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        for space in self:
            beside = move in (space.attack, space.defence) or move in space.points
            if space.least == space.most or not beside or space.certainty == Certainty.UNKNOWN:
                continue
            heirs = [
                heir
                for heir in after
                if heir.colour == space.colour and not set(heir.points).isdisjoint(space.points)
            ]
            kind = None
            if space.colour == board.to_move:
                if sum(heir.least for heir in heirs) >= space.most:
                    kind = "makes_two_eyes" if space.most == EYES_TO_LIVE else "makes_an_eye"
            elif sum(heir.most for heir in heirs) <= space.least:
                kind = "takes_the_vital_point" if space.least else "destroys_an_eye"
            if kind:
                yield RatedMove(move, _POINTS_PER_EYE, space.certainty.confidence, (Reason(kind),))

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = {point: "cross" for space in self for point in space.false}
        marks |= {v: "circle" for space in self for v in (space.attack, space.defence) if v}
        labels = {}
        for space in self:
            if free := [point for point in space.points if point not in marks]:
                labels[free[0]] = "-".join(map(str, sorted({space.least, space.most})))
        return Drawing(
            marks=marks,
            labels=labels,
            heat={
                point: space.most / EYES_TO_LIVE * (1 if space.colour == BLACK else -1)
                for space in self
                for point in space.points
            },
            text=_("labels count eyes; circles are vital points, and crosses false eyes"),
        )
