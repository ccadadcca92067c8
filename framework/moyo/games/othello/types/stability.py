"""Stability: discs that can never be flipped, and the corners from which they grow."""

from collections.abc import Iterator
from typing import ClassVar

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.types import module_type
from moyo.games.base import Point, opponent
from moyo.games.othello.bitboards import (
    COLUMN_A,
    COLUMN_H,
    CORNERS,
    EDGES,
    ROW_1,
    ROW_8,
    SQUARES,
    neighbours,
)
from moyo.games.othello.board import Board, squares_of
from moyo.games.othello.squares import BLACK, PASS, WHITE
from moyo.kernels.bits import bit, count
from moyo.language import N_, _

CONFIDENCE = 0.5  # the facts are sure, but a corner is often given up on purpose
CORNER = 6.0  # in discs; a rule of thumb, as are the next three
_X_SQUARE, _C_SQUARE, _WEDGE = -3.0, -1.0, 2.0


@module_type(400, game="othello")
class Stability:
    """The discs that are shown never to flip again. There may be more."""

    stable: dict[int, tuple[Point, ...]]  # by side
    advice: tuple[RatedMove, ...] = ()
    reasons: ClassVar = {
        "corner": N_("takes a corner"),
        "secures": (
            N_("gives {player} one more stable disc"),
            N_("gives {player} {amount} more stable discs"),
        ),
        "wins": N_("wins: {player} now has {amount} stable discs, more than half the board"),
        "concedes": N_("lets {opponent} take the corner at {point}"),
        "denies": N_("keeps {opponent} out of the corner at {point} for now"),
        "threatens": N_("threatens to take the corner at {point}"),
        "wedges": N_("wedges on the edge, between {stones}"),
        "x_square": N_("is the X-square of the empty corner at {point}"),
        "c_square": N_("is a C-square of the empty corner at {point}"),
    }
    implies: ClassVar = {"wins": ("stability.secures",)}
    notable: ClassVar = {"corner": N_("Corners")}

    def effects(self, after: "Stability", board: Board, move: int) -> Iterator[RatedMove]:
        if move == PASS:
            return
        before, now = self.stable[board.to_move], after.stable[board.to_move]
        if len(before) <= SQUARES // 2 < len(now):
            yield RatedMove(move, len(now) - len(before), 1.0, (Reason("wins", amount=len(now)),))
        if secured := tuple(disc for disc in now if disc not in before):
            reason = Reason("secures", secured, amount=len(secured))
            yield RatedMove(move, len(secured), CONFIDENCE, (reason,))
        for value, reason in (*_access(board, move), *_placing(board, move)):
            yield RatedMove(move, value, CONFIDENCE, (reason,))

    def draw(self) -> Drawing:
        words = _("squares are stable discs: Black has {black} and White {white}")
        return Drawing(
            marks={disc: "square" for discs in self.stable.values() for disc in discs},
            text=words.format(black=len(self.stable[BLACK]), white=len(self.stable[WHITE])),
        )


def _access(board: Board, move: int) -> Iterator[tuple[float, Reason]]:
    """What a move does to each side's way into the corners that stay empty."""
    after, own, other = board.play(move), board.to_move, opponent(board.to_move)
    changes = {
        "concedes": (-CORNER, after.moves(other) & ~board.moves(other)),
        "denies": (CORNER / 2, board.moves(other) & ~after.moves(other)),
        "threatens": (CORNER / 2, after.moves(own) & ~board.moves(own)),
    }
    for kind, (value, squares) in changes.items():
        for corner in squares_of(squares & CORNERS & after.empty):
            yield value, Reason(kind, point=corner)


def _placing(board: Board, move: int) -> Iterator[tuple[float, Reason]]:
    disc = bit(move)
    if disc & CORNERS:
        yield CORNER, Reason("corner")
        return
    for corner in squares_of(neighbours(disc) & CORNERS & board.empty):
        value, kind = (_C_SQUARE, "c_square") if disc & EDGES else (_X_SQUARE, "x_square")
        yield value, Reason(kind, point=corner)
    for edge in (ROW_1, ROW_8, COLUMN_A, COLUMN_H):
        if disc & edge and count(beside := neighbours(disc) & edge & board.play(move).mover) == 2:
            yield _WEDGE, Reason("wedges", squares_of(beside))
