"""Ko: what the ko on the board is worth, and each side's threats."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import ClassVar, NamedTuple, Self

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.types import module_type
from moyo.games.base import Point, opponent
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, EDGE, STEPS
from moyo.games.go.readings import Certainty, playable_advice
from moyo.games.go.types.chains import Chains
from moyo.language import N_, _

LEAST_VALUE = 1.0  # points: the one prisoner of what players call a half-point ko
_SHARE_OF_A_MOVE = 2 / 3  # three moves lie between a ko's two ends, and two between a gote's
_DRAWN_THREATS = 9  # for each side


class Ko(NamedTuple):
    holder: int  # the colour of the stone that can be taken
    stone: Point
    point: Point  # where it is taken
    finish: Point  # where the holder ends the ko, by connecting or by capturing
    value: float = LEAST_VALUE  # the points between Black's winning it and White's
    stakes: tuple[Point, ...] = ()  # the other stones whose fate hangs on it


class Aim(Enum):
    """What a threat threatens."""

    CAPTURE = "capture"
    SAVE = "save"
    KILL = "kill"
    CUT = "cut"


class Threat(NamedTuple):
    move: Point
    size: float  # the points that the follow-up gains
    aim: Aim
    stones: tuple[Point, ...]
    follow_up: Point


@module_type(1400, name="ko", game="go")
class KoFight:
    """The ko on the board, its value, and each side's threats."""

    ko: Ko | None = None  # the one just taken, or else the largest
    black_threats: tuple[Threat, ...] = ()  # the largest first
    white_threats: tuple[Threat, ...] = ()
    answer: RatedMove | None = None  # to the threat just played, if it was one
    advice: tuple[RatedMove, ...] = ()
    reasons: ClassVar = {
        "takes": N_("takes the ko, which is worth about {amount} points"),
        "takes_small": N_("takes the ko"),
        "ends": N_("ends the ko, which is worth about {amount} points"),
        "ends_small": N_("ends the ko"),
        "answers": N_("answers the ko threat"),
        "threat_capture": N_("a ko threat: it threatens to capture {stones} with {point}"),
        "threat_save": N_("a ko threat: it threatens to save {stones} with {point}"),
        "threat_kill": N_("a ko threat: it threatens to kill {stones} with {point}"),
        "threat_cut": N_("a ko threat: it threatens to cut {stones} apart with {point}"),
        "threat": N_("a ko threat, to be answered at {point}"),
    }
    implies: ClassVar = {
        "takes": ("ko.takes_small", "ladders.takes"),
        "ends": ("ko.ends_small",),
        "threat_capture": ("tactics.threatens", "tactics.atari"),
        "threat_save": ("life_and_death.threatens_to_live",),
        "threat_kill": ("life_and_death.threatens_to_kill",),
        "threat_cut": ("connection.threatens", "connection.peeps"),
    }

    @staticmethod
    def of(
        board: Board,
        ko: Ko,
        black_threats: Iterable[Threat] = (),
        white_threats: Iterable[Threat] = (),
        answer: RatedMove | None = None,
    ) -> "KoFight":
        """The whole result, with its advice."""
        found = (ko, _ranked(black_threats), _ranked(white_threats), answer)
        return KoFight(*found, playable_advice(KoFight(*found)._advise(ko, board), board))

    def threats(self, colour: int) -> tuple[Threat, ...]:
        return self.black_threats if colour == BLACK else self.white_threats

    def _advise(self, ko: Ko, board: Board) -> Iterator[RatedMove]:
        if board.ko == ko.point:
            sufficient = [each for each in self.threats(board.to_move) if each.size >= ko.value]
            if sufficient:
                yield _threaten(ko, sufficient[-1])
        elif ko.holder != board.to_move:
            yield _fight(ko, ko.point, "takes")
        elif self.answer and self.answer.value >= ko.value:
            yield _rated(ko, self.answer.move, Reason("answers", line=(self.answer.move,)))
        else:
            yield _fight(ko, ko.finish, "ends")

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        ko = self.ko
        if ko and board.to_move == ko.holder:
            if move in (ko.finish, ko.point):
                yield _fight(ko, move, "ends")
            elif self.answer and move == self.answer.move:
                yield _rated(ko, move, Reason("answers", line=(move,)))
        if after.ko and after.ko.stone == move and _is_surrounded(move, board):
            yield _fight(after.ko, move, "takes")
        elif ko and board.ko == ko.point:
            known = [each for each in self.threats(board.to_move) if each.move == move]
            if known:
                yield _threaten(ko, known[0])
            elif after.answer:
                line = (move, after.answer.move)
                yield _rated(ko, move, Reason("threat", line=line, point=after.answer.move))

    def draw(self) -> Drawing:
        if not self.ko:
            return Drawing(text=_("there is no ko"))
        marks: dict[int, Mark] = dict.fromkeys(self.ko.stakes, "triangle")
        marks |= {self.ko.stone: "circle", self.ko.point: "square"}
        labels = {
            threat.move: f"{'B' if colour == BLACK else 'W'}{min(threat.size, 99):.0f}"
            for colour in (self.ko.holder, opponent(self.ko.holder))
            for threat in self.threats(colour)[:_DRAWN_THREATS]
        }
        text = _("the ko's value in points is {value}; labels are each side's threats, by size")
        return Drawing(marks=marks, labels=labels, text=text.format(value=f"{self.ko.value:.0f}"))


def kos_on(board: Board, chains: Chains) -> Iterator[Ko]:
    """Each lone stone that can be taken in a ko, now or after a threat; not yet valued."""
    in_atari = [chain for chain in chains if len(chain.liberties) == 1]
    for colour, (stone, *others), (point,) in in_atari:
        taken = sum(each.colour == colour and each.liberties[0] == point for each in in_atari)
        walled = all(board[point + step] in (colour, EDGE) for step in STEPS)
        if walled and taken == 1 and not others:
            yield Ko(colour, stone, point, point)


def _is_surrounded(move: int, board: Board) -> bool:
    return all(board[move + step] in (opponent(board.to_move), EDGE) for step in STEPS)


def _ranked(threats: Iterable[Threat]) -> tuple[Threat, ...]:
    """The largest threat at each point, the largest of those first."""
    by_point = {each.move: each for each in sorted(threats, key=lambda each: each.size)}
    return tuple(sorted(by_point.values(), key=lambda each: (-each.size, each.move)))


def _fight(ko: Ko, move: int, deed: str) -> RatedMove:
    kind = deed if round(ko.value) > LEAST_VALUE else f"{deed}_small"
    return _rated(ko, move, Reason(kind, ko.stakes, (move,), amount=round(ko.value)))


def _threaten(ko: Ko, threat: Threat) -> RatedMove:
    kind = f"threat_{threat.aim.value}"
    reason = Reason(kind, threat.stones, (threat.move,), threat.follow_up, threat.size)
    return _rated(ko, threat.move, reason)


def _rated(ko: Ko, move: int, reason: Reason) -> RatedMove:
    return RatedMove(move, ko.value * _SHARE_OF_A_MOVE, Certainty.ESTIMATED.confidence, (reason,))
