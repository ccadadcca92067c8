"""From the search's verdicts to a `RaceReading`."""

import functools
import itertools
from contextlib import suppress
from typing import Any, NamedTuple, cast

from moyo.games.base import Move
from moyo.games.go import BLACK, PASS, WHITE, Board, Certainty, Outcome, RaceReading
from moyo.kernels import allocate, allocate_many
from moyo_helpers.go.board_patches.graph import AIR, WALLS
from moyo_helpers.go.board_patches.patch import NO_PATCH
from moyo_helpers.go.semeai.extent import Course
from moyo_helpers.go.semeai.moves import POINTLESS, Moves
from moyo_helpers.go.semeai.search import (
    BANNED,
    CAUGHT,
    DEEPEST,
    MOST_SLOTS,
    NARROWED,
    SPENT,
    UNLIMITED,
    Entry,
    Search,
    read,
    trace,
)
from moyo_helpers.go.tactics.ko import KO_THREATS

UNREAD = RaceReading(Outcome.WORKS, Outcome.FAILS, certainty=Certainty.UNKNOWN)

_ALLOWANCES = (0, 1, 2, 3, 4, 5, 7, 10, 14, UNLIMITED)
_TRUSTED = 3  # an answer at this allowance is seldom overturned
_ANY_MOVE = -1


def read_race(_board: Board, course: Course, nodes: int, thorough: bool = False) -> RaceReading:
    """A reader for the memo: the answer of the widest search that the budget allows.

    `thorough` tries every move at once. It is for a sealed course, where that gives a proof.
    """
    race, reading = _Race(course, nodes, thorough), UNREAD
    with suppress(_Spent):
        for race.allowance in (UNLIMITED,) if thorough else _ALLOWANCES:
            race.narrowed = race.met_ko = False
            reading = race.judge()
            if race.narrowed and race.allowance < _TRUSTED:
                reading = reading._replace(certainty=Certainty.UNKNOWN)
            elif not race.narrowed:
                if thorough and not race.met_ko:
                    reading = reading._replace(certainty=Certainty.PROVED)
                break
    return reading._replace(nodes=nodes - max(int(race.search["nodes_left"]), 0))


def read_both(board: Board, course: Course, nodes: int) -> tuple[RaceReading, RaceReading] | None:
    """With each side first. None if it is no race, since one side can live without the other."""
    if _either_lives(course, nodes):
        return None
    return read_race(board, course, nodes), read_race(board, course.reversed(), nodes)


@functools.cache
def rehearse() -> None:
    """Compile the kernels, which most positions would not call."""
    _Race(Course(NO_PATCH, 1 << BLACK, 1 << WHITE), DEEPEST, thorough=False).judge()


def _either_lives(course: Course, nodes: int) -> bool:
    """In doubt, one does. Most pairs of chains are no race, and a narrow search shows that."""
    fights = [_Race(side.alone(), nodes, thorough=False) for side in (course, course.reversed())]
    with suppress(_Spent):
        for allowance, fight in itertools.product(range(1, _TRUSTED), fights):
            fight.allowance = allowance
            if fight.reaches(_Aim(hunts=True)):
                return True
        return False
    return True


class _Spent(Exception):
    """The budget has run out."""


class _Aim(NamedTuple):
    """What the side that moves first tries for, and on what terms."""

    hunts: bool  # to capture; otherwise not to be captured
    threats: int = 0  # its own ko threats, or if negative the opponent's


class _Race:
    """Searches of one course, which share a budget and a table."""

    def __init__(self, course: Course, nodes: int, thorough: bool) -> None:
        self.course, self.sides = course, course.sides
        self.search = cast(Any, allocate(Search))
        slots = min(2 << nodes.bit_length(), MOST_SLOTS)
        self.work = (self.search, allocate_many(Entry, slots), allocate_many(Moves, DEEPEST))
        course.patch.load(self.search["graph"])
        self.search["slots"], self.search["nodes_left"] = slots, nodes
        self.search["least"] = POINTLESS + (not thorough)
        self.narrowed = self.met_ko = False  # in any search since they were cleared
        self.allowance = self.threats = 0

    def judge(self) -> RaceReading:
        attack, to_capture = self.outcome(hunts=True)
        defence, to_survive = attack, to_capture
        if attack is not Outcome.WORKS:
            defence, to_survive = self.outcome(hunts=False)
        aims = [aim for aim, outcome in ((to_capture, attack), (to_survive, defence)) if outcome]
        if not aims:
            return RaceReading(defence, attack, Move(PASS), self.line(to_survive))
        line = self.line(aims[0], self.move_for(aims))
        if attack and defence is not Outcome.WORKS:  # it is all one ko
            defence = attack
        if line[0] == Move(PASS) and self.course.is_nakade:
            # Bent four in the corner: the killer can wait, and so remove every threat first.
            if self.course.first & WALLS and attack is Outcome.GOOD_KO:
                attack = Outcome.WORKS
            elif self.course.second & WALLS and defence is Outcome.BAD_KO:
                defence = attack = Outcome.FAILS
        return RaceReading(defence, attack, line[0], line)

    def outcome(self, hunts: bool) -> tuple[Outcome, _Aim]:
        """With the hardest terms on which it is reached."""
        plain, hard = _Aim(hunts), _Aim(hunts, -KO_THREATS)
        works, needs_ko = self.ask(plain)
        if works:
            holds = not needs_ko or self.ask(hard)[0]
            return (Outcome.WORKS, hard) if holds else (Outcome.GOOD_KO, plain)
        if needs_ko and self.reaches(helped := _Aim(hunts, KO_THREATS)):
            direct = _Aim(hunts, 1)
            return Outcome.BAD_KO, direct if self.reaches(direct) else helped
        return Outcome.FAILS, plain

    def move_for(self, aims: list[_Aim]) -> int:
        """The plainest move that reaches all the aims: best a pass, then an outside liberty."""
        near = self.course.patch.neighbours
        outside = near(self.course.second) & near(self.sides[0] & WALLS) & ~AIR
        for untried in (AIR, outside, ~(AIR | outside)):
            while self.reaches(aims[0], untried):
                move = 1 << int(self.search["line"][0])
                if all(self.reaches(aim, move) for aim in aims[1:]):
                    return move
                untried ^= move
        return _ANY_MOVE

    def line(self, aim: _Aim, first_moves: int = _ANY_MOVE) -> tuple[Move, ...]:
        self.reaches(aim, first_moves)
        length = trace(*self.work, *self.sides, self.threats, self.course.ko)
        points = self.course.patch.points
        return tuple(Move(points[vertex]) for vertex in self.search["line"][:length])

    def reaches(self, aim: _Aim, first_moves: int = _ANY_MOVE) -> bool:
        """The opponent's ko threats are read only where they might matter."""
        works, needs_ko = self.ask(aim._replace(threats=max(aim.threats, 0)), first_moves)
        return self.ask(aim, first_moves)[0] if works and needs_ko and aim.threats < 0 else works

    def ask(self, aim: _Aim, first_moves: int = _ANY_MOVE) -> tuple[bool, bool]:
        """Whether the aim is reached, and whether ko threats might help the loser."""
        search, chains = self.search, (self.course.first, self.course.second)
        search["hunter"], search["prey"] = chains if aim.hunts else chains[::-1]
        search["master_hunts"], self.threats = aim.hunts == (aim.threats > 0), abs(aim.threats)
        search["first_moves"] = first_moves
        search["era"] += 1
        terms = (self.course.ko, self.threats, self.allowance, self.allowance, 0)
        verdict = read(*self.work, *self.sides, *terms)
        if verdict & SPENT:
            raise _Spent
        self.narrowed |= bool(verdict & NARROWED)
        self.met_ko |= bool(verdict & BANNED)
        return aim.hunts == bool(verdict & CAUGHT), bool(verdict & BANNED)
