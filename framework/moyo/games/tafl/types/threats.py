"""Threats: what each side could capture with its next move."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple, Self

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.types import module_type
from moyo.games.base import Move, Point, opponent
from moyo.games.tafl.board import Board
from moyo.games.tafl.squares import ATTACKERS, DEFENDERS, ends_of
from moyo.language import N_, _

WORTH: dict[int, float] = {ATTACKERS: 1.0, DEFENDERS: 1.7}  # of a piece; the defenders have fewer
CONFIDENCE = 0.6  # a capture is certain, but not that it is worth a move
_THREAT = 0.3  # the share of a capture that threatening it is worth
_NOTICEABLE = 2  # moves, gained or lost


class Capture(NamedTuple):
    move: Move
    taken: tuple[Point, ...]  # never the king, whom `king` looks after


@module_type(300, game="tafl")
class Threats:
    """The captures that each side has, and the pieces in danger."""

    to_move: int
    available: tuple[Capture, ...]  # to the side to move
    threatened: tuple[Capture, ...]  # by the other side, if it were its turn
    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {
        "captures": N_("captures {stones}"),
        "threatens": N_("threatens to capture {stones} by moving to {point}"),
        "withdraws": N_("takes {stones} out of danger"),
        "protects": N_("protects {stones} from capture"),
        "hangs": N_("puts the piece where it can be captured: {line}"),
        "exposes": N_("exposes {stones} to capture: {line}"),
        "gains": N_("gives {player} {amount} more moves than before"),
        "cuts": N_("leaves {opponent} {amount} fewer moves than before"),
        "opens": N_("gives {opponent} {amount} more moves than before"),
    }
    implies: ClassVar = {"threatens": ("threats.threatens",)}

    @staticmethod
    def of(board: Board, available: Iterable[Capture], threatened: Iterable[Capture]) -> "Threats":
        """The whole result, with its advice."""
        ours, worth = tuple(sorted(available)), WORTH[opponent(board.to_move)]
        advice = (_rated(move, worth, Reason("captures", taken)) for move, taken in ours)
        return Threats(board.to_move, ours, tuple(sorted(threatened)), tuple(advice))

    def captures(self, side: int) -> tuple[Capture, ...]:
        return self.available if side == self.to_move else self.threatened

    def in_danger(self, side: int) -> dict[Point, Move]:
        """The pieces of this side that could be taken, each with a move that would take it."""
        return {square: move for move, taken in self.captures(opponent(side)) for square in taken}

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        if board.play(move).over or after.to_move == self.to_move or board.berserker:
            return  # there is no next move, or the turn has several
        side, (start, end) = self.to_move, ends_of(move)
        ours, theirs = WORTH[side], WORTH[opponent(side)]
        old_prey = self.in_danger(opponent(side))
        for capture in after.captures(side):
            if fresh := tuple(square for square in capture.taken if square not in old_prey):
                reason = Reason("threatens", fresh, point=ends_of(capture.move)[1])
                yield _rated(move, _THREAT * theirs, reason)
        before, now = self.in_danger(side), after.in_danger(side)
        if start in before and end not in now:
            yield _rated(move, ours, Reason("withdraws", (start,)))
        if saved := tuple(sorted(before.keys() - now.keys() - {start})):
            yield _rated(move, ours, Reason("protects", saved))
        for square, reply in now.items():
            if square == end:
                yield _rated(move, -ours, Reason("hangs", (start,), (move, reply)))
            elif square not in before:
                yield _rated(move, -ours, Reason("exposes", (square,), (move, reply)))
        yield from _room(board, move)

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = dict.fromkeys(self.in_danger(self.to_move), "triangle")
        marks.update(dict.fromkeys(self.in_danger(opponent(self.to_move)), "cross"))
        return Drawing(
            marks=marks,
            lines=tuple((capture.move,) for capture in self.available),
            text=_("crosses can be captured now, and triangles are threatened"),
        )


def _room(board: Board, move: int) -> Iterator[RatedMove]:
    """Of no value, so it is said only of a quiet move that has no other reason."""
    ours, theirs = (
        len(board.play(move).with_turn(side).legal_moves())
        - len(board.with_turn(side).legal_moves())
        for side in (board.to_move, opponent(board.to_move))
    )
    for kind, amount in {"cuts": -theirs, "opens": theirs, "gains": ours}.items():
        if amount >= _NOTICEABLE:
            yield RatedMove(move, 0.0, CONFIDENCE, (Reason(kind, amount=amount),))


def _rated(move: int, each: float, reason: Reason) -> RatedMove:
    return RatedMove(move, each * len(reason.stones), CONFIDENCE, (reason,))
