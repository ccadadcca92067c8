"""The king: his routes out, the attackers about him, and the wins that either side can force."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, NamedTuple, Self

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.choice import Choice
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import question
from moyo.blackboard.replies import Unspoken
from moyo.blackboard.types import module_type
from moyo.games.base import Move, Point, Side
from moyo.games.tafl.board import Board
from moyo.games.tafl.squares import ATTACKERS, CAPTURE, DEFENDERS, ESCAPE, PLAYING, ends_of
from moyo.language import N_, _, ngettext

GAME = 20.0  # what winning is worth, in pieces
CONFIDENCE = 0.6  # in the worth of what is not proved
_THREAT, _PARRY, _STEP = 1.0, 3.0, 0.5  # pieces: of a threat to win, its answer, and a move nearer
_FAR = 4  # moves; changes among longer routes are not worth a word
_WON = {ESCAPE: "escapes", CAPTURE: "captures"}
_FORCED = {ESCAPE: "forces_escape", CAPTURE: "forces_capture"}


class Proof(NamedTuple):
    """That a side wins against every defence. Without one, the side may win all the same."""

    is_proved: bool
    moves: int = 0  # at most so many of the winner's turns
    line: tuple[Move, ...] = ()  # best play, starting with the side to move
    ending: Unspoken[int] = PLAYING  # of that line
    is_shortest: Unspoken[bool] = False  # whether a quicker win is ruled out, but by repetition
    nodes: Unspoken[int] = 0


UNPROVED = Proof(False)


@module_type(400, game="tafl")
class King:
    """The king's routes, and forced escapes and captures."""

    square: Point | None = None  # None once the game is over
    # To each of the exits that are fewest moves away, if no other piece moved: his moves.
    routes: tuple[tuple[Move, ...], ...] = ()
    capturing_moves: tuple[Move, ...] = ()  # the attackers' moves that would take him now
    win: Proof = UNPROVED  # for the side to move
    loss: Proof = UNPROVED  # for the other side, whatever is played
    threat: Proof = UNPROVED  # for the other side, if it were its turn
    advice: tuple[RatedMove, ...] = ()
    reasons: ClassVar = {
        "escapes": N_("the king escapes"),
        "captures": N_("captures the king"),
        "wins": N_("wins the game"),
        "forces_escape": N_("forces a win in {amount} moves, with the king's escape: {line}"),
        "forces_capture": N_("forces a win in {amount} moves, with the king's capture: {line}"),
        "forces_win": N_("forces a win in {amount} moves: {line}"),
        "allows": N_("lets the other side force a win: {line}"),
        "misses": N_("passes over a forced win that starts with a move to {point}"),
        "raichi": N_("threatens the king's escape to {point} (raichi)"),
        "tuichi": N_("gives the king {amount} open ways out at once (tuichi)"),
        "threatens_king": N_("threatens to capture the king by moving to {point}"),
        "threatens_win": N_("threatens to force a win in {amount} moves"),
        "blocks": N_("blocks the king's escape to {point}"),
        "saves": N_("saves the king, whom an attacker moving to {point} would take"),
        "parries": N_("meets the threat of a forced win that starts with a move to {point}"),
        "nears": N_("brings the king within {amount} moves of an exit"),
        "delays": N_("lengthens the king's shortest route to {amount} moves"),
        "shuts": N_("leaves the king with no open route"),
    }
    implies: ClassVar = {
        "forces_escape": ("king.raichi", "king.tuichi", "king.threatens_win", "king.nears"),
        "forces_capture": ("king.threatens_king", "king.threatens_win"),
        "blocks": ("king.delays", "king.shuts"),
    }
    notable: ClassVar = {"allows": N_("Forced wins allowed"), "misses": N_("Forced wins missed")}

    @question
    def forced_win(self, side: Side) -> Proof:
        """Whether this side can force a win, read as deeply as the implementation can."""
        raise NotImplementedError

    @question
    def forced_escape(self) -> Proof:
        """The defenders' forced win."""
        return self.forced_win(DEFENDERS)

    @question
    def forced_capture(self) -> Proof:
        """The attackers' forced win."""
        return self.forced_win(ATTACKERS)

    @property
    def moves_to_escape(self) -> int | None:
        return len(self.routes[0]) if self.routes else None

    @property
    def open_exits(self) -> list[Point]:
        return [ends_of(route[0])[1] for route in self.routes if len(route) == 1]

    def advising(self) -> Self:
        """This result with its advice."""
        return replace(self, advice=(_winning(self.win),) if self.win.line else ())

    def solved(self) -> Choice | None:
        line = self.win.line or self.loss.line
        return Choice.proved(line, float(self.win.is_proved)) if line else None

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        following = board.play(move)
        if following.over:
            if following.result().winner == board.to_move:
                yield _winning(Proof(True, 1, (Move(move),), following.ending))
            return
        goes_on = following.to_move == board.to_move
        if (won := after.win if goes_on else after.loss).is_proved:
            if self.win.line[:1] != (move,):
                moves = won.moves + (not goes_on)
                yield _winning(won._replace(moves=moves, line=(Move(move), *won.line)))
        elif self.win.line and move != self.win.line[0]:
            yield _rated(move, -_PARRY, "misses", point=ends_of(self.win.line[0])[1])
        if goes_on:
            return
        if after.win.is_proved and not self.loss.is_proved:
            yield RatedMove(move, -GAME, 1.0, (Reason("allows", line=(move, *after.win.line)),))
        is_lost = after.win.is_proved or self.loss.is_proved
        if self.threat.moves > 1 and self.threat.line and not is_lost:
            yield _rated(move, _PARRY, "parries", point=ends_of(self.threat.line[0])[1])
        if after.threat.moves > 1 and not (self.win.is_proved or is_lost):
            yield _rated(move, _THREAT, "threatens_win", amount=after.threat.moves)
        effects = self._of_attackers if board.to_move == ATTACKERS else self._of_defenders
        yield from effects(after, move)

    def _of_attackers(self, after: Self, move: int) -> Iterator[RatedMove]:
        before, now = self.moves_to_escape, after.moves_to_escape
        if self.open_exits and not after.open_exits:
            yield _rated(move, _PARRY, "blocks", point=self.open_exits[0])
        if after.capturing_moves and not self.capturing_moves:
            point = ends_of(after.capturing_moves[0])[1]
            yield _rated(move, _THREAT, "threatens_king", point=point)
        if before and now is None:
            yield _rated(move, _STEP, "shuts")
        elif before and now and before < min(now, _FAR):
            yield _rated(move, _STEP, "delays", amount=now)

    def _of_defenders(self, after: Self, move: int) -> Iterator[RatedMove]:
        before, now, exits = self.moves_to_escape, after.moves_to_escape, after.open_exits
        if self.capturing_moves and not after.capturing_moves:
            yield _rated(move, _PARRY, "saves", point=ends_of(self.capturing_moves[0])[1])
        if len(exits) > 1:
            yield _rated(move, _PARRY, "tuichi", amount=len(exits))
        elif exits:
            yield _rated(move, _THREAT, "raichi", point=exits[0])
        elif now and now < min(before or _FAR, _FAR):
            yield _rated(move, _STEP, "nears", amount=now)

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = {ends_of(route[-1])[1]: "circle" for route in self.routes}
        marks.update({ends_of(move)[1]: "cross" for move in self.capturing_moves})
        proof = self.win if self.win.is_proved else self.loss
        if proof.is_proved:
            count, lines = proof.moves, (proof.line,)
            words = ngettext("a forced win in {count} move", "a forced win in {count} moves", count)
            return Drawing(marks=marks, lines=lines, text=words.format(count=count))
        if not (count := self.moves_to_escape or 0):
            return Drawing(marks=marks, text=_("the king has no open route") if self.square else "")
        words = ngettext(
            "the king is {count} move from an exit", "the king is {count} moves from an exit", count
        )
        return Drawing(marks=marks, lines=self.routes, text=words.format(count=count))


def _winning(proof: Proof) -> RatedMove:
    if len(proof.line) == 1 and proof.ending:
        kind = _WON.get(proof.ending, "wins")
    else:
        kind = _FORCED.get(proof.ending, "forces_win") if proof.moves > 1 else "wins"
    return RatedMove(proof.line[0], GAME, 1.0, (Reason(kind, line=proof.line, amount=proof.moves),))


def _rated(
    move: int, value: float, kind: str, point: int | None = None, amount: int = 0
) -> RatedMove:
    return RatedMove(move, value, CONFIDENCE, (Reason(kind, point=point, amount=amount),))
