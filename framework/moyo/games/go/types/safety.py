"""Safety: how each group stands, from dead through weak to beyond all attack."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sized
from enum import StrEnum
from typing import ClassVar, NamedTuple, Self

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import Stone, question
from moyo.blackboard.replies import Unspoken
from moyo.blackboard.types import module_type
from moyo.games.base import Move, Point
from moyo.games.go.bearings import steps_to
from moyo.games.go.benson import pass_alive
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, EMPTY, PASS
from moyo.games.go.readings import Certainty
from moyo.games.go.types.chains import Chains
from moyo.games.go.types.groups import Groups
from moyo.language import N_, _

LOST, WEAK = 0.25, 0.8  # strengths
REACH = 3  # steps along the lines, within which a move bears on a group
_SETTLED, _SETTLED_STONES = 0.95, 4  # the least strength and size
_NOTICEABLE = 0.12  # a change of strength
_POINTS_PER_STONE, _POINTS_PER_GROUP = 2.0, 10.0  # what hangs on a group's life
_CONFIDENCE = 0.5


class Status(StrEnum):
    """The words are GNU Go's. A group in seki is alive."""

    ALIVE = "alive"
    CRITICAL = "critical"  # whoever moves first decides
    DEAD = "dead"
    UNKNOWN = "unknown"  # weak, and not read out


class Unconditional(StrEnum):
    """What holds for a point even if the player it favours always passes."""

    UNDECIDED = "undecided"
    ALIVE = "alive"
    DEAD = "dead"
    BLACK_TERRITORY = "black_territory"
    WHITE_TERRITORY = "white_territory"

    @classmethod
    def of(cls, colour: int, owner: int | None) -> "Unconditional":
        """For a point with this colour on it, and the player who is sure of it."""
        if owner is None:
            return cls.UNDECIDED
        if colour == EMPTY:
            return cls.BLACK_TERRITORY if owner == BLACK else cls.WHITE_TERRITORY
        return cls.ALIVE if colour == owner else cls.DEAD


class Diagnosis(NamedTuple):
    """The answer to `dragon_status`: `alive`, `dead`, or `critical` with the two key moves."""

    status: Status
    attack: Move | None = None
    defence: Move | None = None
    certainty: Unspoken[Certainty] = Certainty.ESTIMATED


class Standing(NamedTuple):
    colour: int
    stones: tuple[Point, ...]  # sorted
    strength: float  # the chance that the stones are still their owner's at the end
    diagnosis: Diagnosis

    @classmethod
    def estimated(cls, colour: int, stones: tuple[Point, ...], strength: float) -> "Standing":
        """For a group that has not been read."""
        weak = Status.DEAD if strength < LOST else Status.UNKNOWN
        return cls(colour, stones, strength, Diagnosis(weak if strength < WEAK else Status.ALIVE))

    def settled_as(self, proof: Diagnosis) -> "Standing":
        return self._replace(strength=_STRENGTH[proof.status], diagnosis=proof)

    @property
    def status(self) -> Status:
        return self.diagnosis.status

    @property
    def is_weak(self) -> bool:
        """Worth attacking: neither safe nor lost."""
        return self.status in (Status.UNKNOWN, Status.CRITICAL)


def stake_of(stones: Sized) -> float:
    """Roughly the points between a group's life and its death."""
    return _POINTS_PER_GROUP + _POINTS_PER_STONE * len(stones)


_STRENGTH = {Status.ALIVE: 1.0, Status.UNKNOWN: 0.7, Status.CRITICAL: 0.5, Status.DEAD: 0.0}


@module_type(1100, game="go")
class Safety:
    """Each group's status and strength."""

    groups: tuple[Standing, ...]  # by lowest stone
    settled: dict[Point, Unconditional]  # leaves out the undecided points

    reasons: ClassVar = {
        "settles": N_("settles {stones}"),
        "strengthens": N_("strengthens {stones}"),
        "is_alive": N_("{player}'s group, {stones}, is now out of danger"),
        "is_critical": N_("{player}'s group, {stones}, now lives or dies by who moves first"),
        "is_dead": N_("{player}'s group, {stones}, is now dead"),
        "weakens": N_("weakens {stones}"),
    }
    implies: ClassVar = {
        "settles": ("safety.settles", "safety.strengthens", "attack.reinforces"),
        "strengthens": ("safety.strengthens",),
        "weakens": ("safety.weakens",),
    }
    notable: ClassVar = dict.fromkeys(
        ("is_alive", "is_critical", "is_dead"), N_("Where groups lived and died")
    )

    @classmethod
    def of(
        cls, board: Board, groups: Iterable[Standing], sure: Mapping[Point, int] | None = None
    ) -> "Safety":
        """`sure` gives settled points their colour; without it, Benson's algorithm does."""
        sure = pass_alive(board) if sure is None else sure
        settled = {point: Unconditional.of(board[point], sure[point]) for point in sorted(sure)}
        found = (_overruled(group, sure) for group in groups)
        return cls(tuple(sorted(found, key=lambda group: group.stones)), settled)

    def survey(self, board: Board, chains: Chains, groups: Groups | None) -> "Safety":
        found = []
        for colour, stones, _liberties in chains if groups is None else groups:
            diagnosis = self.dragon_status(Stone(stones[0]))
            found.append(Standing(colour, stones, _STRENGTH[diagnosis.status], diagnosis))
        return Safety.of(board, found)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self.groups)

    def at(self, stone: int) -> Standing | None:
        """The group with a stone on this point."""
        return self._by_stone.get(stone)

    @functools.cached_property
    def _by_stone(self) -> dict[int, Standing]:
        return {stone: group for group in self for stone in group.stones}

    @question
    def dragon_status(self, stone: Stone) -> Diagnosis:
        """Is the group alive, dead or critical, and if critical, where are the key moves?"""
        return self._by_stone[stone].diagnosis

    @question
    def unconditional_status(self, point: Point) -> Unconditional:
        """What holds for this point however many moves in a row the other side gets."""
        return self.settled.get(point, Unconditional.UNDECIDED)

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        """The groups that the move made noticeably stronger or weaker."""
        for group in self:
            later = after.at(group.stones[0])
            if move == PASS or later is None or Status.DEAD in (group.status, later.status):
                continue
            gain = later.strength - group.strength
            if group.colour != board.to_move:
                # If it has become critical, a reader says what the threat is.
                kind, gain = "weakens" if later.status == Status.UNKNOWN else "", -gain
            else:
                is_settled = later.strength >= _SETTLED and len(later.stones) >= _SETTLED_STONES
                kind = ("settles" if is_settled else "strengthens") if group.is_weak else ""
            if kind and gain >= _NOTICEABLE and steps_to(move, group.stones) <= REACH:
                reason = Reason(kind, group.stones, (move,))
                yield RatedMove(move, gain * stake_of(group.stones), _CONFIDENCE, (reason,))

    def statuses(self) -> Iterator[Reason]:
        return (Reason(f"is_{group.status}", group.stones) for group in self)

    def draw(self) -> Drawing:
        shapes: dict[Status, Mark] = {Status.DEAD: "cross", Status.CRITICAL: "triangle"}
        unsafe = [group for group in self if group.status != Status.ALIVE]
        return Drawing(
            marks={s: shapes.get(group.status, "circle") for group in unsafe for s in group.stones},
            labels={g.stones[0]: f"{100 * g.strength:.0f}" for g in unsafe if g.is_weak},
            text=_("crosses are dead, triangles critical, circles weak; labels are strength in %"),
        )


def _overruled(group: Standing, sure: Mapping[Point, int]) -> Standing:
    """No estimate stands against what is unconditional."""
    if not all(stone in sure for stone in group.stones):
        return group
    status = Status.ALIVE if sure[group.stones[0]] == group.colour else Status.DEAD
    return group.settled_as(Diagnosis(status, certainty=Certainty.PROVED))
