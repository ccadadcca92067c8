"""Parity: who gets the last move in each region of empty squares."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.types import module_type
from moyo.games.base import Point, opponent
from moyo.games.othello.board import Board
from moyo.language import N_, _

CONFIDENCE = 0.3  # a pass, or a square that one side cannot play, turns parity round
LAST_MOVE = 2.0  # in discs; a rule of thumb
LARGEST = 9  # squares, of a region in which the last move can be foreseen


class Region(NamedTuple):
    squares: tuple[Point, ...]  # empty, connected in any of the eight directions, and sorted
    open_to: tuple[int, ...]  # the sides that could play in it now

    @property
    def is_odd(self) -> bool:
        return len(self.squares) % 2 == 1


@module_type(500, game="othello")
class Parity:
    """The regions of empty squares, odd and even, and who can enter each."""

    regions: tuple[Region, ...]  # by their lowest square
    advice: tuple[RatedMove, ...] = ()
    reasons: ClassVar = {
        "last": N_("gets the last move in its region"),
        "odd": N_("plays into an odd region of {amount} squares, and leaves it even"),
        "even": N_("opens an even region of {amount} squares, and leaves {opponent} an odd one"),
        "reserve": (
            N_("fills a square that {opponent} could not play"),
            N_("enters a region of {amount} squares that {opponent} could not"),
        ),
        "shuts_out": (
            N_("leaves a lone square at {point} that {opponent} cannot play"),
            N_("leaves an odd region of {amount} squares at {point} that {opponent} cannot enter"),
        ),
    }

    def at(self, square: int) -> Region | None:
        return next((region for region in self.regions if square in region.squares), None)

    def effects(self, after: "Parity", board: Board, move: int) -> Iterator[RatedMove]:
        region = self.at(move)
        if not region or len(region.squares) > LARGEST or board.empties == 1:
            return
        other, size = opponent(board.to_move), len(region.squares)
        odd = [part for part in after.regions if part.is_odd and part.squares[0] in region.squares]
        said = [
            (LAST_MOVE, Reason("shuts_out", point=part.squares[0], amount=len(part.squares)))
            for part in odd
            if part.open_to == (board.to_move,)
        ]
        if region.is_odd and not odd:
            said.append((LAST_MOVE, Reason("last" if size == 1 else "odd", amount=size)))
        elif not region.is_odd and any(other in part.open_to for part in odd):
            said.append((-LAST_MOVE, Reason("even", amount=size)))
        if other not in region.open_to:
            said.append((0.0, Reason("reserve", amount=size)))
        yield from (RatedMove(move, value, CONFIDENCE, (reason,)) for value, reason in said)

    def draw(self) -> Drawing:
        small = [region for region in self.regions if len(region.squares) <= LARGEST]
        return Drawing(
            marks={
                square: "circle" for each in small if each.is_odd for square in each.squares[1:]
            },
            labels={region.squares[0]: str(len(region.squares)) for region in self.regions},
            text=_("labels count the squares of each region; circles fill the small odd ones"),
        )
