"""What the readers answer with: how a fight ends, how sure that is, and the advice that follows."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from moyo.blackboard.advice import RatedMove
from moyo.blackboard.replies import Unspoken
from moyo.games.base import Move
from moyo.games.go.board import Board
from moyo.games.go.points import EMPTY, PASS, STEPS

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

    @property
    def is_ko(self) -> bool:
        return self in (Outcome.GOOD_KO, Outcome.BAD_KO)

    @property
    def for_opponent(self) -> "Outcome":
        return (Outcome.WORKS, Outcome.FAILS, Outcome.BAD_KO, Outcome.GOOD_KO)[self]


class Certainty(IntEnum):
    """How far an answer can be trusted. That of several readings together is the least."""

    UNKNOWN = 0  # the budget ran out, so the answer is only the reader's best guess
    ESTIMATED = 1  # the reader is satisfied, but has tried only the moves that it thinks sensible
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

    def played_on(self, board: Board) -> Board:
        """The board after its move, if it has one that can be played at once."""
        if self.move is not None and board.is_playable(self.move):
            return board.play(self.move)
        return board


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
