"""Which group a problem is about, and what the side to move can do about it."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.effort import Effort
from moyo.errors import MoyoError, Unanswered
from moyo.games.base import Point, opponent
from moyo.games.go.board import Board
from moyo.games.go.game_type import GO
from moyo.games.go.readings import Certainty, Outcome, Reading
from moyo.games.go.solving.enclosure import enclosure
from moyo.games.go.types.groups import Groups
from moyo.games.go.types.life_and_death import Crux, LifeAndDeath
from moyo.games.problem import Brief

_GOAL = re.compile(
    r"(?:\A|\b(?:(?P<side>black|white) to|play and|move and) )"
    r"(?:(?P<keep>live|survive|escape|save|rescue|connect|link)|kill|capture|cut)\b",
    re.IGNORECASE,
)
_GROUPS_TRIED = 6
_LARGE_GROUP = 8  # stones; more do not make it a likelier target


@dataclass
class Reader:
    """Puts questions to the line-up's `life_and_death`, and counts what they cost."""

    blackboard: Blackboard
    effort: Effort
    nodes: int = 0

    def read(self, board: Board, stones: Collection[int], colour: int) -> Reading:
        """Can the side to move save these stones, if they are its own, or else kill them?"""
        standing = [stone for stone in stones if board[stone] == colour]
        is_owner = board.to_move == colour
        if not standing:
            outcome = Outcome.FAILS if is_owner else Outcome.WORKS
            return Reading(outcome, certainty=Certainty.PROVED)
        question = LifeAndDeath.owl_defend if is_owner else LifeAndDeath.owl_attack
        stone = max(standing, key=lambda stone: len(board.chain(stone)))
        reading: Reading = self.blackboard.ask(question, board, stone, effort=self.effort)
        self.nodes += reading.nodes
        return reading


def find_crux(reader: Reader, board: Board, brief: Brief) -> Crux:
    stones = _concerned(reader, board, brief)
    try:
        asked = (LifeAndDeath.crux, board, stones, reader.effort.visits)
        crux: Crux = reader.blackboard.ask(*asked, effort=reader.effort)
    except Unanswered:
        return _group_by_group(reader, board, stones)
    reader.nodes += crux.reading.nodes
    return crux


def _concerned(reader: Reader, board: Board, brief: Brief) -> tuple[Point, ...]:
    """The marked groups; failing that, the stones of the side that the goal is about."""
    pieces = board.pieces()
    if not pieces:
        raise MoyoError("the board is empty, so there is nothing to solve")
    if marked := pieces.keys() & set(brief.marked):
        groups = reader.blackboard.get(Groups, board, reader.effort)
        return tuple(sorted(s for g in groups if marked & set(g.stones) for s in g.stones))
    if goal := _GOAL.search(" ".join(brief.statement.split())):
        side = GO.parse_side(goal["side"]) if goal["side"] else board.to_move
        colour = side if goal["keep"] else opponent(side)
        return tuple(stone for stone in pieces if pieces[stone] == colour) or tuple(pieces)
    return tuple(pieces)


def _group_by_group(reader: Reader, board: Board, stones: tuple[Point, ...]) -> Crux:
    """The most shut-in group whose fate hangs on who moves first."""
    shut_in, wanted = enclosure(board), set(stones)
    groups = [
        group
        for group in reader.blackboard.get(Groups, board, reader.effort)
        if wanted.intersection(group.stones)
    ]
    groups.sort(key=lambda g: -shut_in[list(g.stones)].mean() * min(len(g.stones), _LARGE_GROUP))
    waited, tried = board.with_turn(opponent(board.to_move)), []
    for colour, members, _ in groups[:_GROUPS_TRIED]:
        crux = Crux(members, reader.read(board, members, colour))
        gained = crux.reading.outcome.thirds
        if gained and len(groups) > 1:
            lost = reader.read(waited, members, colour).outcome.thirds
            if gained + lost > Outcome.WORKS.thirds:
                return crux
        tried.append(crux)
    # A problem has a solution, so one that was not found is likelier than one that is not needed.
    return min(tried, key=lambda crux: bool(crux.reading.outcome))
