"""Tactics: which chains can be captured outright, and which of those can be saved."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import ClassVar, NamedTuple

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import Stone, checked_question, question
from moyo.blackboard.replies import Unspoken
from moyo.blackboard.types import module_type
from moyo.games.base import Move, Point, Side
from moyo.games.go.arguments import one_colour
from moyo.games.go.board import Board
from moyo.games.go.points import EMPTY, PASS
from moyo.games.go.readings import POINTS_PER_STONE, Certainty, Outcome, Reading, playable_advice
from moyo.games.go.types.chains import Chain, Chains
from moyo.language import N_, _

SURVEYED_LIBERTIES = 3  # the whole-board result leaves out chains with more
_THREAT_SHARE = 0.25  # of a capture's worth, for a threat that can be answered


class DoubleReading(NamedTuple):
    """The answer about two chains at once. Its text is the outcome alone."""

    outcome: Outcome
    move: Unspoken[Move | None] = None
    certainty: Unspoken[Certainty] = Certainty.ESTIMATED


class Combination(NamedTuple):
    """The answer to `combination_attack`: the first move, or `PASS` if there is none."""

    move: Move
    line: Unspoken[tuple[Move, ...]] = ()
    certainty: Unspoken[Certainty] = Certainty.ESTIMATED


class Technique(Enum):
    """How a chain is captured. The values are kinds of reason."""

    PLAIN = "captures"
    TAKING = "takes"
    LADDER = "ladder"
    NET = "net"
    SNAPBACK = "snapback"
    THROW_IN = "throw_in"
    CONNECT_AND_DIE = "connect_and_die"


class Fight(NamedTuple):
    """A chain that can be captured if the attacker moves first."""

    colour: int
    stones: tuple[Point, ...]
    attack: Reading
    defence: Reading
    technique: Technique = Technique.PLAIN

    @property
    def stake(self) -> float:
        """The points that hang on who moves first: none if the chain is lost anyway."""
        swing = self.attack.outcome.thirds + self.defence.outcome.thirds - Outcome.WORKS.thirds
        if swing <= 0 or self.defence.move == Move(PASS):
            return 0.0
        return _worth(self.stones) * swing / Outcome.WORKS.thirds

    @property
    def is_lost(self) -> bool:
        return not self.defence.outcome


class DoubleThreat(NamedTuple):
    """A move that captures one of two chains, though neither can be captured alone."""

    colour: int  # of the chains
    move: Point
    chains: tuple[tuple[Point, ...], tuple[Point, ...]]  # their stones, the smaller first
    is_double_atari: bool


_HARMS = ("connection.cuts", "connection.threatens", "safety.weakens", "attack.presses")


@module_type(500, game="go")
class Tactics:
    """The chains that can be captured, and how to save them."""

    fights: tuple[Fight, ...]  # by anchor
    doubles: tuple[DoubleThreat, ...]  # for both sides, by move
    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {
        "takes": N_("takes {stones}"),
        "captures": N_("captures {stones}"),
        "ladder": N_("captures {stones} in a ladder: {line}"),
        "net": N_("captures {stones} in a net"),
        "snapback": N_("captures {stones} in a snapback"),
        "throw_in": N_("throws in to capture {stones}: {line}"),
        "connect_and_die": N_("captures {stones}, for which connecting is no escape"),
        "captures_in_ko": N_("fights a ko to capture {stones}"),
        "saves": N_("saves {stones} from capture"),
        "saves_in_ko": N_("fights a ko to save {stones}"),
        "double_atari": N_("gives double atari, on {stones} and on the chain at {point}"),
        "double_threat": N_("attacks {stones} and the chain at {point}, and one of them falls"),
        "guards": N_("guards against the double threat at {point}"),
        "atari": N_("puts {stones} in atari"),
        "threatens": N_("threatens to capture {stones} with {point}"),
        "exposes": N_("lets {opponent} capture {stones} with {point}"),
    }
    implies: ClassVar = {
        **{
            each.value: ("tactics.captures", "ladders.captures", "ladders.takes", *_HARMS)
            for each in Technique
        },
        "captures": ("tactics.atari", "ladders.captures", *_HARMS),
        "captures_in_ko": ("ladders.captures", "ladders.takes", "tactics.atari"),
        "saves_in_ko": ("ladders.escapes",),
        "atari": ("tactics.threatens", "connection.threatens", "safety.weakens"),
        "threatens": ("connection.threatens", "safety.weakens", "attack.presses"),
        "saves": (
            *("ladders.escapes", "safety.settles", "safety.strengthens", "attack.reinforces"),
            *("endgame.sente", "endgame.double_sente", "endgame.reverse_sente"),
        ),
        "double_atari": ("tactics.atari", "tactics.threatens"),
        "double_threat": ("tactics.atari", "tactics.threatens"),
    }

    @question
    def attack(self, stone: Stone) -> Reading:
        """Can the chain be captured, if the attacker moves first?"""
        raise NotImplementedError

    @question
    def defend(self, stone: Stone) -> Reading:
        """Can the chain be saved from capture, if its owner moves first?"""
        raise NotImplementedError

    @checked_question(one_colour)
    def attack_either(self, stone: Stone, other: Stone) -> DoubleReading:
        """Can one of two chains be captured, whichever their owner chooses to save?"""
        raise NotImplementedError

    @checked_question(one_colour)
    def defend_both(self, stone: Stone, other: Stone) -> DoubleReading:
        """Can one move save both chains?"""
        raise NotImplementedError

    @question
    def combination_attack(self, side: Side) -> Combination:
        """Does a run of threats by this side capture a chain that is safe from a direct attack?"""
        raise NotImplementedError

    def survey(self, board: Board, chains: Chains) -> "Tactics":
        fights = (fight_over(chain, self.attack, self.defend) for chain in chains)
        return Tactics.of([fight for fight in fights if fight], (), board)

    @staticmethod
    def of(fights: Sequence[Fight], doubles: Sequence[DoubleThreat], board: Board) -> "Tactics":
        """The whole result, with its advice."""
        rated = [_rate(fight, board) for fight in fights if fight.stake]
        rated += [_rate_double(double) for double in doubles if double.colour != board.to_move]
        return Tactics(tuple(fights), tuple(doubles), playable_advice(rated, board))

    def at(self, stone: int) -> Fight | None:
        """The fight over this stone, if it can be captured."""
        return next((fight for fight in self.fights if stone in fight.stones), None)

    def effects(self, after: "Tactics", board: Board, move: int) -> Iterator[RatedMove]:
        if move == PASS:
            return
        played = board.play(move)
        for fight in self.fights:
            stone, is_ours = fight.stones[0], fight.colour == board.to_move
            if not is_ours and played[stone] == EMPTY and played.ko is None:
                yield _said(move, "takes", fight.stones, fight.stake, Certainty.PROVED)
            elif is_ours and fight.stake and played[stone] != EMPTY and not after.at(stone):
                yield _said(move, "saves", fight.stones, fight.stake, Certainty.ESTIMATED)
        for fight in after.fights:
            yield from self._effect_on(fight, played, move)
        for double in self.doubles:
            stones = double.chains[0] + double.chains[1]
            stands = any(each.move == double.move for each in after.doubles)
            if double.colour == board.to_move and not (stands or any(map(after.at, stones))):
                worth = _worth(double.chains[0])
                yield _said(move, "guards", stones, worth, Certainty.ESTIMATED, double.move)

    def _effect_on(self, fight: Fight, played: Board, move: int) -> Iterator[RatedMove]:
        """What a move did to a chain that can be captured after it."""
        stones, worth, blow = fight.stones, _worth(fight.stones), fight.attack.move
        before = next(filter(None, map(self.at, stones)), None)
        is_sure = fight.attack.outcome == Outcome.WORKS and fight.attack.certainty
        if fight.colour != played.to_move:
            if is_sure and (not before or move in stones):
                loss = POINTS_PER_STONE if before else worth
                yield _said(move, "exposes", stones, -loss, fight.attack.certainty, blow)
        elif fight.is_lost:
            if not (before and before.is_lost) and fight.defence.certainty:
                yield _said(move, "captures", stones, worth, fight.defence.certainty)
        elif len(played.liberties(stones[0])) == 1:
            if any(point in stones for point in played.neighbours(move)):
                yield _said(move, "atari", stones, _THREAT_SHARE * worth, Certainty.PROVED)
        elif is_sure and not before:
            worth *= _THREAT_SHARE
            yield _said(move, "threatens", stones, worth, fight.attack.certainty, blow)

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = {double.move: "square" for double in self.doubles}
        for fight in self.fights:
            marks.update(dict.fromkeys(fight.stones, "cross" if fight.is_lost else "triangle"))
        return Drawing(
            marks=marks,
            labels={rated.move: f"{rated.value:.0f}" for rated in self.advice},
            text=_(
                "triangles can be captured or saved, crosses are lost, squares are double threats; "
                "labels are points at stake"
            ),
        )


def fight_over(
    chain: Chain, attack: Callable[[Stone], Reading], defend: Callable[[Stone], Reading]
) -> Fight | None:
    """Ask about a chain, if it is short of liberties."""
    colour, stones, liberties = chain
    if len(liberties) > SURVEYED_LIBERTIES or not (reading := attack(Stone(stones[0]))).outcome:
        return None
    takes = len(liberties) == 1 and reading.move == Move(liberties[0])
    technique = Technique.TAKING if takes else Technique.PLAIN
    return Fight(colour, stones, reading, defend(Stone(stones[0])), technique)


def _worth(stones: tuple[Point, ...]) -> float:
    return POINTS_PER_STONE * len(stones)


def _said(
    move: int,
    kind: str,
    stones: tuple[Point, ...],
    value: float,
    certainty: Certainty,
    point: int | None = None,
) -> RatedMove:
    return RatedMove(move, value, certainty.confidence, (Reason(kind, stones, (move,), point),))


def _rate(fight: Fight, board: Board) -> RatedMove:
    ours = fight.colour == board.to_move
    reading, kind = (fight.defence, "saves") if ours else (fight.attack, fight.technique.value)
    if reading.outcome != Outcome.WORKS:
        kind = "saves_in_ko" if ours else "captures_in_ko"
    move = reading.move or PASS
    is_known = fight.attack.certainty and fight.defence.certainty
    certainty = reading.certainty if is_known else Certainty.UNKNOWN
    reason = Reason(kind, fight.stones, reading.line or (move,))
    return RatedMove(move, fight.stake, certainty.confidence, (reason,))


def _rate_double(double: DoubleThreat) -> RatedMove:
    smaller, larger = double.chains
    kind = "double_atari" if double.is_double_atari else "double_threat"
    return _said(double.move, kind, smaller, _worth(smaller), Certainty.ESTIMATED, larger[0])
