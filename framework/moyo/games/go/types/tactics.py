"""Tactics: which chains can be captured outright, and which of those can be saved."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import ClassVar, NamedTuple

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import Stone, question
from moyo.blackboard.replies import Unspoken
from moyo.blackboard.types import module_type
from moyo.games.base import Move, Point
from moyo.games.go.board import Board
from moyo.games.go.points import EMPTY, PASS, STEPS
from moyo.games.go.types.chains import Chains

SURVEYED_LIBERTIES = 3  # the whole-board result leaves out chains with more
POINTS_PER_STONE = 2.0  # a prisoner, and the point that it stood on


class Outcome(IntEnum):
    """For the side that moves first. The numbers are GNU Go's."""

    FAILS = 0
    WORKS = 1
    GOOD_KO = 2  # the opponent needs the first ko threat
    BAD_KO = 3  # this side needs the first ko threat

    @property
    def thirds(self) -> int:
        """Its worth, from 0 to 3. Two sides' outcomes of the same fight add up to 3."""
        return (0, 3, 2, 1)[self]


class Certainty(IntEnum):
    """How far an answer can be trusted. That of several readings together is the least."""

    UNKNOWN = 0  # the budget ran out, so the answer is only the reader's best guess
    ESTIMATED = 1  # read to the end, but only over the moves that the reader thinks sensible
    PROVED = 2  # it holds against every legal move of the loser

    @property
    def confidence(self) -> float:
        """That of advice which rests on such an answer."""
        return (0.5, 0.8, 1.0)[self]


class Reading(NamedTuple):
    """A reader's answer, such as to `attack`: `0`, `1 D4`, or `1 PASS` if no move is needed."""

    outcome: Outcome
    # None if it fails, and PASS if waiting will do. In a bad ko it may need a threat first.
    move: Move | None = None
    line: Unspoken[tuple[Move, ...]] = ()  # the moves that the reader expects, in turn
    nodes: Unspoken[int] = 0
    certainty: Unspoken[Certainty] = Certainty.ESTIMATED


class Fight(NamedTuple):
    """A chain that can be captured if the attacker moves first."""

    colour: int
    stones: tuple[Point, ...]
    attack: Reading
    defence: Reading

    @property
    def stake(self) -> float:
        """The points that hang on who moves first: none if the chain is lost anyway."""
        swing = self.attack.outcome.thirds + self.defence.outcome.thirds - Outcome.WORKS.thirds
        if swing <= 0 or self.defence.move == Move(PASS):
            return 0.0
        return POINTS_PER_STONE * len(self.stones) * swing / Outcome.WORKS.thirds


@module_type(500, game="go")
class Tactics:
    """The chains that can be captured, and how to save them."""

    fights: tuple[Fight, ...]  # by anchor
    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {
        "captures": "captures {stones}",
        "captures_in_ko": "fights a ko to capture {stones}",
        "saves": "saves {stones} from capture",
        "saves_in_ko": "fights a ko to save {stones}",
    }

    @question
    def attack(self, stone: Stone) -> Reading:
        """Can the chain be captured, if the attacker moves first?"""
        raise NotImplementedError

    @question
    def defend(self, stone: Stone) -> Reading:
        """Can the chain be saved from capture, if its owner moves first?"""
        raise NotImplementedError

    def survey(self, board: Board, chains: Chains) -> "Tactics":
        return Tactics.found_by(self.attack, self.defend, board, chains)

    @staticmethod
    def found_by(
        attack: Callable[[Stone], Reading],
        defend: Callable[[Stone], Reading],
        board: Board,
        chains: Chains,
    ) -> "Tactics":
        """Ask about each chain that is short of liberties."""
        fights = []
        for colour, stones, liberties in chains:
            if len(liberties) <= SURVEYED_LIBERTIES:
                anchor = Stone(stones[0])
                if (reading := attack(anchor)).outcome:
                    fights.append(Fight(colour, stones, reading, defend(anchor)))
        rated = (_rate(fight, stake, board) for fight in fights if (stake := fight.stake))
        return Tactics(tuple(fights), playable_advice(rated, board))

    def at(self, stone: int) -> Fight | None:
        """The fight over this stone, if it can be captured."""
        return next((fight for fight in self.fights if stone in fight.stones), None)

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = {
            stone: "triangle" if fight.defence.outcome else "cross"
            for fight in self.fights
            for stone in fight.stones
        }
        return Drawing(
            marks=marks,
            labels={rated.move: f"{rated.value:.0f}" for rated in self.advice},
            text="triangles can be captured or saved, crosses are lost; labels are points at stake",
        )


def _rate(fight: Fight, stake: float, board: Board) -> RatedMove:
    ours = fight.colour == board.to_move
    reading, kind = (fight.defence, "saves") if ours else (fight.attack, "captures")
    if reading.outcome != Outcome.WORKS:
        kind += "_in_ko"
    move = reading.move or PASS
    confidence = min(fight.attack.certainty, fight.defence.certainty).confidence
    return RatedMove(
        move, stake, confidence, (Reason(kind, fight.stones, reading.line or (move,)),)
    )


def playable_advice(advice: Iterable[RatedMove], board: Board) -> tuple[RatedMove, ...]:
    """One rating for each point that is legal under simple ko, adding up its reasons; by point."""
    merged: dict[int, RatedMove] = {}
    for rated in advice:
        known = merged.get(rated.move)
        if known:
            value, reasons = known.value + rated.value, known.reasons + rated.reasons
            confidence = min(known.confidence, rated.confidence)
            merged[rated.move] = RatedMove(rated.move, value, confidence, reasons)
        elif rated.move != PASS and _is_legal(rated.move, board):
            merged[rated.move] = rated
    return tuple(merged[move] for move in sorted(merged))


def _is_legal(move: int, board: Board) -> bool:
    if move not in board or board[move] != EMPTY:
        return False
    return any(board[move + step] == EMPTY for step in STEPS) or board.is_playable(move)
