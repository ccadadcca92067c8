"""Life and death: which groups can make two eyes or get away, and by which move."""

import functools
import math
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import ClassVar, Literal, NamedTuple, Self, cast

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import Stone, checked_question, question
from moyo.blackboard.replies import Unspoken
from moyo.blackboard.types import module_type
from moyo.games.base import Move, Point
from moyo.games.go.arguments import attacking_move, defending_move
from moyo.games.go.board import Board
from moyo.games.go.points import EMPTY, PASS, coordinates
from moyo.games.go.readings import POINTS_PER_STONE, Certainty, Outcome, Reading, playable_advice
from moyo.games.go.types.groups import Groups
from moyo.language import N_, _

SURVEYED_LIBERTIES = 8  # a survey by questions leaves out groups with more
_POINTS_AROUND = 6.0  # the eye space and the outside liberties that change hands with a group
_THREAT_SHARE = 0.25  # of what is at stake, that a mere threat is worth
_CLOSE = 2.5  # points: a knight's move
_UNREAD = Reading(Outcome.FAILS, certainty=Certainty.UNKNOWN)

Basis = Literal["proved", "estimated", "unknown"]


class Status(StrEnum):
    ALIVE = "alive"  # even if the attacker moves first
    DEAD = "dead"  # even if its owner moves first
    SEKI = "seki"  # alive, without two eyes
    KO = "ko"  # the best that one side can get by moving first is a ko
    UNSETTLED = "unsettled"  # whoever moves first wins
    UNKNOWN = "unknown"  # the budget ran out


class Fate(NamedTuple):
    """What becomes of a group. As text: `dead proved`, or `unsettled estimated B1 C2`."""

    status: Status
    basis: Basis
    # The key moves of an unsettled group or a ko, or PASS for a side that has none.
    kill: Move | None = None
    rescue: Move | None = None
    colour: Unspoken[int] = EMPTY
    stones: Unspoken[tuple[Point, ...]] = ()
    attack: Unspoken[Reading] = _UNREAD  # with the attacker moving first
    defence: Unspoken[Reading] = _UNREAD

    @classmethod
    def of(
        cls,
        colour: int,
        stones: tuple[Point, ...],
        attack: Reading,
        defence: Reading | None,
        *,
        seki: bool = False,
    ) -> Self:
        """From the two readings. If the attack fails, the defence need not be read."""
        if defence is None or not attack.outcome:
            defence = needless(attack)
        if not defence.outcome and defence.certainty > attack.certainty:
            attack = needless(defence)
        certainty = min(attack.certainty, defence.certainty)
        keys: tuple[Move | None, Move | None] = (None, None)
        if certainty == Certainty.UNKNOWN:
            status = Status.UNKNOWN
        elif not attack.outcome:
            status = Status.SEKI if seki else Status.ALIVE
        elif not defence.outcome and attack.outcome == Outcome.WORKS:
            status = Status.DEAD
        else:
            outright = attack.outcome == defence.outcome == Outcome.WORKS
            status = Status.UNSETTLED if outright else Status.KO
            keys = (attack.move or Move(PASS), defence.move or Move(PASS))
        basis = cast(Basis, certainty.name.lower())
        return cls(status, basis, *keys, colour, stones, attack, defence)

    @property
    def certainty(self) -> Certainty:
        return Certainty[self.basis.upper()]

    @property
    def worth(self) -> float:
        """The points between the group's life and its death."""
        return POINTS_PER_STONE * len(self.stones) + _POINTS_AROUND

    @property
    def stake(self) -> float:
        """The points that hang on who moves first."""
        if self.status not in (Status.UNSETTLED, Status.KO):
            return 0.0
        swing = self.attack.outcome.thirds + self.defence.outcome.thirds - Outcome.WORKS.thirds
        return self.worth * max(swing, 0) / Outcome.WORKS.thirds


class Crux(NamedTuple):
    """The group that a problem is about, and what the side to move can do: save it or kill it."""

    stones: tuple[Point, ...]
    reading: Reading
    is_seki: bool | None = None  # if it lives; None leaves that to be asked of `fate`


def needless(failure: Reading) -> Reading:
    """The reading for a side that need not move, since the other fails even by moving first."""
    return Reading(Outcome.WORKS, Move(PASS), (), 0, failure.certainty)


@module_type(900, game="go")
class LifeAndDeath:
    """Whether each group in danger is alive, dead, in seki, in ko or unsettled."""

    fates: tuple[Fate, ...]  # by lowest stone
    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {
        "lives": N_("makes {stones} live; otherwise {opponent} kills at {point}"),
        "lives_without_ko": N_("makes {stones} live; otherwise {opponent} gets a ko at {point}"),
        "lives_in_seki": N_("makes {stones} live in seki"),
        "lives_in_ko": N_("fights a ko for the life of {stones}"),
        "kills": N_("kills {stones}; otherwise {opponent} lives at {point}"),
        "kills_without_ko": N_("kills {stones}; otherwise {opponent} gets a ko at {point}"),
        "kills_in_ko": N_("fights a ko to kill {stones}"),
        "threatens_to_kill": N_("threatens to kill {stones} with {point}"),
        "threatens_to_live": N_("threatens to make {stones} live with {point}"),
    }
    implies: ClassVar = {
        "threatens_to_kill": ("tactics.threatens", "safety.weakens"),
        "lives": ("tactics.saves", "safety.settles", "safety.strengthens", "attack.reinforces"),
        "kills": ("tactics.captures", "tactics.threatens", "safety.weakens", "attack.presses"),
    }

    @question
    def owl_attack(self, stone: Stone) -> Reading:
        """Can the group be killed, if the attacker moves first?"""
        raise NotImplementedError

    @question
    def owl_defend(self, stone: Stone) -> Reading:
        """Can the group live, if its owner moves first?"""
        raise NotImplementedError

    @checked_question(attacking_move)
    def owl_does_attack(self, move: Point, stone: Stone) -> Outcome:
        """Does this move kill the group?"""
        raise NotImplementedError

    @checked_question(defending_move)
    def owl_does_defend(self, move: Point, stone: Stone) -> Outcome:
        """Does this move make the group live?"""
        raise NotImplementedError

    @question
    def fate(self, stone: Stone) -> Fate:
        """The group's status, whether that is proved, and the moves that kill and rescue it."""
        return self.at(stone) or Fate(Status.UNKNOWN, "unknown")

    @question
    def crux(self, stones: tuple[Point, ...], nodes: int | None) -> Crux:
        """Among these stones, whose fate hangs on the next move? `nodes` overrides the budget.

        Where this has no answer, `solve` asks about one group after another.
        """
        raise NotImplementedError

    def survey(self, board: Board, groups: Groups) -> "LifeAndDeath":
        fates = []
        for colour, stones, liberties in groups:
            if len(liberties) <= SURVEYED_LIBERTIES:
                attack = self.owl_attack(Stone(stones[0]))
                defence = self.owl_defend(Stone(stones[0])) if attack.outcome else None
                fates.append(Fate.of(colour, stones, attack, defence))
        return LifeAndDeath.of(fates, board)

    @staticmethod
    def of(fates: Iterable[Fate], board: Board) -> "LifeAndDeath":
        """The whole result, with the advice that follows from these fates."""
        ordered = tuple(sorted(fates, key=lambda fate: fate.stones))
        rated = (_rate(fate, board.to_move) for fate in ordered if fate.stake)
        return LifeAndDeath(ordered, playable_advice(rated, board))

    def __iter__(self) -> Iterator[Fate]:
        return iter(self.fates)

    def at(self, stone: int) -> Fate | None:
        """The fate of this stone's group, if it was read."""
        return self._by_stone.get(stone)

    @functools.cached_property
    def _by_stone(self) -> dict[int, Fate]:
        return {stone: fate for fate in self for stone in fate.stones}

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        for fate in self:
            later = {after.at(stone) for stone in fate.stones}
            if len(later) == 1 and (heir := later.pop()):
                reason = _change(fate, heir, fate.colour == board.to_move, move)
                if reason:
                    value = fate.stake or _THREAT_SHARE * heir.stake
                    confidence = min(fate.certainty, heir.certainty).confidence
                    yield RatedMove(move, value, confidence, (reason,))
        for fate in after:  # a group may have looked too safe to be read before the move
            is_new = fate.colour != board.to_move and not any(map(self.at, fate.stones))
            if is_new and fate.status == Status.UNSETTLED and _is_close(move, fate.stones):
                reason = Reason("threatens_to_kill", fate.stones, (move,), fate.kill)
                value = _THREAT_SHARE * fate.stake
                yield RatedMove(move, value, fate.certainty.confidence, (reason,))

    def draw(self) -> Drawing:
        shapes: dict[Status, Mark] = {
            Status.DEAD: "cross",
            Status.UNSETTLED: "triangle",
            Status.KO: "square",
            Status.SEKI: "circle",
        }
        return Drawing(
            marks={s: shapes[f.status] for f in self if f.status in shapes for s in f.stones},
            labels={rated.move: f"{rated.value:.0f}" for rated in self.advice},
            text=_(
                "crosses are dead, triangles unsettled, squares in ko and circles in seki; "
                "labels are points at stake"
            ),
        )


def _is_close(move: int, stones: tuple[Point, ...]) -> bool:
    return any(math.dist(coordinates(move), coordinates(stone)) <= _CLOSE for stone in stones)


def _rate(fate: Fate, player: int) -> RatedMove:
    ours = fate.colour == player
    reading = fate.defence if ours else fate.attack
    move = reading.move or PASS
    reason = _settles(fate, ours, reading.outcome == Outcome.WORKS, reading.line or (move,))
    return RatedMove(move, fate.stake, fate.certainty.confidence, (reason,))


def _settles(fate: Fate, ours: bool, outright: bool, line: tuple[int, ...]) -> Reason:
    """The reason for a move that wins the fight, or gets a ko."""
    kind, otherwise = ("lives", fate.attack) if ours else ("kills", fate.defence)
    if not outright:
        return Reason(f"{kind}_in_ko", fate.stones, line)
    if otherwise.outcome != Outcome.WORKS:
        kind += "_without_ko"
    return Reason(kind, fate.stones, line, otherwise.move or PASS)


def _change(before: Fate, after: Fate, ours: bool, move: int) -> Reason | None:
    """What a move did for a group of the mover's, or to one of the opponent's."""
    reply, follow_up = (after.attack, after.defence) if ours else (after.defence, after.attack)
    if Status.UNKNOWN in (before.status, after.status):
        return None
    if before.stake:
        line = (move, *reply.line)
        if ours and after.status == Status.SEKI:
            return Reason("lives_in_seki", before.stones, line)
        if not reply.outcome or (after.status == Status.KO and reply.outcome != Outcome.WORKS):
            return _settles(before, ours, not reply.outcome, line)
    elif after.status == Status.UNSETTLED and (before.status == Status.DEAD) == ours:
        kind = "threatens_to_live" if ours else "threatens_to_kill"
        return Reason(kind, before.stones, (move,), follow_up.move)
    return None
