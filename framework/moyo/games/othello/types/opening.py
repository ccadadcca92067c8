"""The opening: its name, and the moves that tournament players choose here."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.questions import question
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.othello.board import Board
from moyo.language import N_, _

CONFIDENCE = 0.8


class BookMove(NamedTuple):
    move: Point
    games: int  # in which it was played
    score: float  # the lead in discs that it gives the side to move


@module_type(600, game="othello")
class Opening:
    """The opening's name, the book's moves, and the one that it would play."""

    name: str = ""  # of the latest named position of the game
    moves: tuple[BookMove, ...] = ()  # the most played first
    choice: Point | None = None  # `move` plays it without searching
    advice: tuple[RatedMove, ...] = ()
    reasons: ClassVar = {
        "book": N_("is a book move, played in {share} of {amount} tournament games"),
        "mirrored": N_(
            "is a book move: it or its image is in {share} of {amount} tournament games"
        ),
        "inferior": (
            N_("is known from tournaments, but by the book {point} is one disc better"),
            N_("is known from tournaments, but by the book {point} is {amount} discs better"),
        ),
        "leaves": N_("leaves the book, whose most played move here is {point}"),
        "named": N_("makes the opening known as {name}"),
    }
    notable: ClassVar = {"leaves": N_("Opening"), "named": N_("Opening")}

    @property
    def score(self) -> float | None:
        """The lead that `choice` gives the side to move."""
        return next((each.score for each in self.moves if each.move == self.choice), None)

    @question
    def opening_name(self) -> str:
        """The name of the opening, if it has one."""
        return self.name

    def effects(self, after: "Opening", board: Board, move: int) -> Iterator[RatedMove]:
        if after.name and after.name != self.name:
            yield RatedMove(move, 1.0, CONFIDENCE, (Reason("named", name=after.name),))
        if self.moves and not after.moves and all(each.move != move for each in self.moves):
            yield RatedMove(move, -1.0, 0.1, (Reason("leaves", point=self.moves[0].move),))

    def draw(self) -> Drawing:
        legend = _("labels are the book's leads, in discs") if self.moves else _("out of the book")
        return Drawing(
            marks={} if self.choice is None else {self.choice: "circle"},
            labels={each.move: f"{round(each.score):+d}" for each in self.moves},
            text="; ".join(filter(None, [self.name, legend])),
        )
