"""Joseki: the corner sequences that are known to be fair."""

import math
import string
from collections.abc import Iterator
from enum import Enum
from typing import ClassVar, NamedTuple

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.go.board import Board
from moyo.games.go.points import PASS, distance
from moyo.games.go.readings import playable_advice
from moyo.language import N_, _

_VALUE = 12.0  # points, for any move in the opening
_LEAVING = 2.0  # points that a move out of the book is guessed to lose
_SUREST = 0.95
_ADVISED_SHARE = 0.02  # rarer moves are only recognised
_URGENT = 0.7  # where fewer answer, the joseki is over and nobody can leave it
_FEWEST_TO_LEAVE = 30  # games; with fewer, a move may be missing by chance
_USUAL_SHARE = 0.3  # where no move has this, the choice is too wide to be left
_NEAR = 2  # lines
_LOCAL = 4  # lines: as far as a three-space pincer
_DRAWN = 5  # moves in each corner


def is_local(point: int, other: int) -> bool:
    return distance(point, other) <= _LOCAL


def is_spoilt(move: int, ignored: tuple[int, ...]) -> bool:
    """Whether a stone that the dictionary knows nothing of is too near for it to judge a move."""
    return any(distance(move, stone) <= _NEAR for stone in ignored)


class Match(Enum):
    """How the corner on the board is like the one in the dictionary."""

    EXACT = "joseki"
    INNER = "inner"  # but for stones that stand well apart
    SIMILAR = "similar"  # but for a stone or an exchange


_TRUST = {Match.EXACT: 1.0, Match.INNER: 0.7, Match.SIMILAR: 0.3}


class JosekiMove(NamedTuple):
    move: Point
    games: int = 0  # 0 if the dictionary does not count games
    line: tuple[Point, ...] = ()  # how it usually goes on, starting with the move
    ladder: tuple[int, ...] = ()  # if it depends on one: the moves up to and through it
    is_sound: bool = True  # False if that ladder is against the side to move


class Corner(NamedTuple):
    """A corner that the dictionary knows, for the side to move."""

    point: Point  # the very corner, such as A1
    stones: tuple[Point, ...]
    moves: tuple[JosekiMove, ...]  # the most usual first
    games: int = 0  # in which this side played the next move here
    urgency: float = 1.0  # the chance that a professional would play here now
    awaits_answer: bool = False  # both sides have stones here, and the opponent's is the last move
    answers: int = 0  # games in which it did
    tenukis: int = 0  # those of them in which it got none
    allows_tenuki: bool = False
    match: Match = Match.EXACT
    ignored: tuple[Point, ...] = ()  # the stones that the dictionary's position lacks

    def share(self, known: JosekiMove) -> float:
        """Without counts, the earlier a move is listed the more it is trusted."""
        return known.games / self.games if self.games else 1 / (2 + self.moves.index(known))

    def rated(self, known: JosekiMove) -> RatedMove:
        if not known.is_sound:
            return RatedMove(known.move, -_VALUE, 0.5, (Reason("bad_ladder", line=known.ladder),))
        if self.match == Match.SIMILAR:
            reasons = [Reason("similar", line=known.line, point=self.ignored[0])]
        else:
            reasons = [self.counted(self.match.value, known)._replace(line=known.line)]
        reasons += [Reason("good_ladder", line=known.ladder)] * bool(known.ladder)
        # The root keeps a move that is right but not urgent from being drowned out.
        confidence = _SUREST * _TRUST[self.match] * math.sqrt(self.urgency * self.share(known))
        return RatedMove(known.move, _VALUE, confidence, tuple(reasons))

    def counted(self, kind: str, known: JosekiMove) -> Reason:
        if not self.games:
            return Reason(f"{kind}_uncounted")
        return Reason(kind, amount=self.games, share=self.share(known))


@module_type(1600, game="go")
class Joseki:
    """The corners that are still in the joseki dictionary, and how they go on."""

    corners: tuple[Corner, ...]
    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {
        "joseki": N_("joseki, {share} of {amount} professional games"),
        "joseki_uncounted": N_("joseki, by the dictionary"),
        "inner": N_("joseki for the corner by itself, {share} of {amount} professional games"),
        "inner_uncounted": N_("joseki for the corner by itself, by the dictionary"),
        "similar": N_("joseki in a similar position, without the stone at {point}"),
        "good_ladder": N_("the joseki depends on a ladder, which favours {player}"),
        "bad_ladder": N_("joseki only with the ladder, which favours {opponent} here"),
        "tenuki": N_("tenuki from {point}, as in {share} of {amount} professional games"),
        "tenuki_uncounted": N_("tenuki from {point}, as the dictionary allows"),
        "leaves": N_("leaves joseki; {point} is played in {share} of {amount} professional games"),
        "breaks_off": N_("tenuki in mid-joseki; {share} of {amount} games go on at {point}"),
        "breaks_off_uncounted": N_("tenuki in mid-joseki; the dictionary goes on at {point}"),
        "leaves_uncounted": N_("leaves joseki; the dictionary has {point}"),
    }
    notable: ClassVar = dict.fromkeys(
        ("leaves", "leaves_uncounted", "breaks_off", "breaks_off_uncounted", "bad_ladder"),
        N_("Where the players left joseki"),
    )

    @staticmethod
    def of(corners: tuple[Corner, ...], board: Board) -> "Joseki":
        """With the advice that follows from these corners."""
        rated = [
            corner.rated(known)
            for corner in corners
            for known in corner.moves
            if known.is_sound and corner.share(known) >= _ADVISED_SHARE * bool(corner.games)
        ]
        surest = {each.move: each for each in sorted(rated, key=lambda each: each.confidence)}
        return Joseki(corners, playable_advice(surest.values(), board))

    def effects(self, after: "Joseki", board: Board, move: int) -> Iterator[RatedMove]:
        for corner in self.corners:
            if known := next((known for known in corner.moves if known.move == move), None):
                yield corner.rated(known)
            elif corner.awaits_answer and corner.match != Match.SIMILAR:
                yield from _departure(corner, after, board, move)

    def draw(self) -> Drawing:
        labels: dict[int, str] = {}
        marks: dict[int, Mark] = {}
        for corner in self.corners:
            for letter, known in zip(string.ascii_lowercase[:_DRAWN], corner.moves, strict=False):
                if known.is_sound:
                    labels[known.move] = (
                        f"{100 * corner.share(known):.0f}" if corner.games else letter
                    )
                else:
                    marks[known.move] = "cross"
        best = max(self.advice, key=lambda rated: rated.confidence, default=None)
        return Drawing(
            marks=marks,
            labels=labels,
            lines=tuple(why.line for why in best.reasons[:1] if why.line) if best else (),
            text=_("labels are joseki, as percentages if counted; crosses need the ladder"),
        )


def _departure(corner: Corner, after: Joseki, board: Board, move: int) -> Iterator[RatedMove]:
    """For a move that is not among the corner's."""
    fight = (board.last_move or corner.point, *(known.move for known in corner.moves))
    is_elsewhere = move == PASS or not any(is_local(move, point) for point in fight)
    if is_elsewhere and corner.allows_tenuki:
        share = corner.tenukis / max(corner.answers, 1)
        kind = "tenuki" if corner.answers else "tenuki_uncounted"
        reason = Reason(kind, point=board.last_move, amount=corner.answers, share=share)
        yield from [] if move == PASS else [RatedMove(move, 1.0, _SUREST * share, (reason,))]
        return
    transposes = any(
        move in later.stones and later.match != Match.SIMILAR and later.point == corner.point
        for later in after.corners
    )
    usual = next((known for known in corner.moves if known.is_sound), None)
    is_sure = corner.urgency >= _URGENT and not 0 < corner.games < _FEWEST_TO_LEAVE
    is_sure &= not (transposes or is_spoilt(move, corner.ignored))
    if usual and is_sure and corner.share(usual) >= _USUAL_SHARE * bool(corner.games):
        reason = corner.counted("breaks_off" if is_elsewhere else "leaves", usual)
        yield RatedMove(move, -_LEAVING, 0.5, (reason._replace(point=usual.move),))
