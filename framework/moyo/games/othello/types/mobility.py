"""Mobility: having moves while the opponent runs out of them, and the frontier that gives them."""

from collections.abc import Iterator
from typing import ClassVar

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.types import module_type
from moyo.games.base import Point, opponent
from moyo.games.othello.board import Board
from moyo.games.othello.squares import BLACK, PASS, WHITE
from moyo.language import N_, _

CONFIDENCE = 0.4  # the counts are sure, but some moves are worth having and some are not
DISCS_PER_MOVE = 1.0  # a rule of thumb, as are the next two
_DISCS_PER_FRONTIER_DISC = 0.5
_QUIET = 1.5
_NOTICEABLE = 2  # moves, or frontier discs
_FEW = 2  # replies
_LAST_EMPTIES = 12  # from here every move takes moves away, and the frontier no longer matters


@module_type(300, game="othello")
class Mobility:
    """Each side's moves and frontier, and how many replies each move leaves."""

    moves: dict[int, tuple[Point, ...]]  # by side, were it to move
    frontier: dict[int, tuple[Point, ...]]  # by side: its discs that touch an empty square
    replies: dict[Point, int]  # by move of the side to move
    advice: tuple[RatedMove, ...] = ()
    reasons: ClassVar = {
        "passes": N_("is forced: {player} has no move"),
        "only": N_("is {player}'s only move"),
        "blocks": N_("leaves {opponent} no move, so {player} moves again"),
        "forces": N_("leaves {opponent} only one move, {point}"),
        "squeezes": N_("leaves {opponent} only {amount} moves"),
        "fewest": (
            N_("leaves {opponent} one move, the fewest possible"),
            N_("leaves {opponent} {amount} moves, the fewest possible"),
        ),
        "cuts": N_("leaves {opponent} {amount} fewer moves than before"),
        "opens": N_("gives {opponent} {amount} more moves than before"),
        "gains": N_("gives {player} {amount} more moves than before"),
        "quiet": N_("is a quiet move: no disc that it flips touches an empty square"),
        "walls": N_("adds {amount} discs to {player}'s frontier"),
        "buries": N_("takes {amount} discs off {player}'s frontier"),
        "flips": N_("flips {stones}"),
    }
    implies: ClassVar = {
        **dict.fromkeys(("blocks", "forces"), ("mobility.fewest", "mobility.cuts")),
        "fewest": ("mobility.squeezes", "mobility.cuts", "mobility.opens"),
        "squeezes": ("mobility.cuts",),
    }

    def effects(self, after: "Mobility", board: Board, move: int) -> Iterator[RatedMove]:
        if move == PASS:
            yield RatedMove(move, DISCS_PER_MOVE, 1.0, (Reason("passes"),))
            return
        yield RatedMove(move, 0.0, 1.0, (Reason("flips", board.flips(move)),))
        if len(self.moves[board.to_move]) == 1:
            yield RatedMove(move, DISCS_PER_MOVE, 1.0, (Reason("only"),))
        for value, reason in self._changes(after, board, move):
            yield RatedMove(move, value, CONFIDENCE, (reason,))

    def _changes(
        self, after: "Mobility", board: Board, move: int
    ) -> Iterator[tuple[float, Reason]]:
        own, other = board.to_move, opponent(board.to_move)
        replies = after.moves[other]
        squeeze = DISCS_PER_MOVE * (_FEW + 1 - len(replies))
        if not replies and after.moves[own]:
            yield squeeze, Reason("blocks")
        elif len(replies) == 1 and board.empties > _FEW + 1:
            yield squeeze, Reason("forces", point=replies[0])
        if board.empties <= _LAST_EMPTIES:
            return
        if len(replies) == _FEW:
            yield squeeze, Reason("squeezes", amount=_FEW)
        if abs(given := len(replies) - len(self.moves[other])) >= _NOTICEABLE:
            yield (
                -DISCS_PER_MOVE * given,
                Reason("opens" if given > 0 else "cuts", amount=abs(given)),
            )
        if (gained := len(after.moves[own]) - len(self.moves[own])) >= _NOTICEABLE:
            yield DISCS_PER_MOVE * gained, Reason("gains", amount=gained)
        if set(flipped := board.flips(move)).isdisjoint(after.frontier[own]):
            yield _QUIET, Reason("quiet", flipped)
        added = len(after.frontier[own]) - len(self.frontier[own])
        if added > _NOTICEABLE or added <= -_NOTICEABLE:  # most moves add their own disc and one
            kind = "walls" if added > 0 else "buries"
            yield -_DISCS_PER_FRONTIER_DISC * added, Reason(kind, amount=abs(added))

    def draw(self) -> Drawing:
        words = _(
            "Black has {black} moves and White {white}; labels count the replies to each move, "
            "and triangles are the frontier"
        )
        return Drawing(
            marks={disc: "triangle" for discs in self.frontier.values() for disc in discs},
            labels={move: str(count) for move, count in self.replies.items()},
            text=words.format(black=len(self.moves[BLACK]), white=len(self.moves[WHITE])),
        )
