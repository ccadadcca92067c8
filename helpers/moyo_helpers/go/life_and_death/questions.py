"""Giving an implementation of `life_and_death` all its answers from one reader."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from moyo import Stone
from moyo.blackboard.implementations import Implementation
from moyo.games.base import opponent
from moyo.games.go import Board, Fate, Groups, LifeAndDeath, Outcome, Reading
from moyo.games.go.types.life_and_death import Status, needless
from moyo_helpers.go.life_and_death.answers import Stones, stones_with

_SHARED_LIBERTIES = 2  # that a seki without eyes needs


class GroupReader(Protocol):
    def attack(self, stones: Stones) -> Reading: ...
    def defend(self, stones: Stones) -> Reading: ...
    def after(self, move: int, player: int, stones: Stones) -> Outcome: ...
    def fate(self, stones: Stones) -> Fate: ...


class _InSeki(NamedTuple):
    """The answers for stones that can be taken, but only at the cost of the taker's life."""

    colour: int

    def attack(self, stones: Stones) -> Reading:
        return Reading(Outcome.FAILS)

    def defend(self, stones: Stones) -> Reading:
        return needless(self.attack(stones))

    def fate(self, stones: Stones) -> Fate:
        return Fate.of(self.colour, stones, self.attack(stones), None, seki=True)


# Each takes the reader, the group's colour and stones, and the move if the question names one.
_ANSWERS: dict[Any, Callable[..., Any]] = {
    LifeAndDeath.owl_attack: lambda owl, _, stones: owl.attack(stones),
    LifeAndDeath.owl_defend: lambda owl, _, stones: owl.defend(stones),
    LifeAndDeath.owl_does_attack: lambda owl, own, stones, at: owl.after(at, opponent(own), stones),
    LifeAndDeath.owl_does_defend: lambda owl, own, stones, at: owl.after(at, own, stones),
    LifeAndDeath.fate: lambda owl, _, stones: owl.fate(stones),
}


def answer_with(implementation: Implementation, make_reader: Callable[..., GroupReader]) -> None:
    """`make_reader` declares what each answer needs, with `board` and `groups` among that."""
    for question in _ANSWERS:
        implementation.answers(question)(_answerer(question, make_reader))


def _is_seki_within(owl: GroupReader, board: Board, groups: Groups, stones: Stones) -> bool:
    """Whether the stones all but fill an eye of a group that is in seki."""
    pocket = set(stones).union(*map(board.liberties, stones))
    wall = {near for point in pocket for near in board.neighbours(point)} - pocket
    if len(pocket) < len(stones) + _SHARED_LIBERTIES:
        return False
    if {board[point] for point in wall} != {opponent(board[stones[0]])}:
        return False
    host = max((stones_with(Stone(point), groups) for point in sorted(wall)), key=len)
    return owl.fate(host).status == Status.SEKI


def _answerer(question: Any, make_reader: Callable[..., GroupReader]) -> Callable[..., Any]:
    @functools.wraps(make_reader)
    def answer(*arguments: Any, **needs: Any) -> Any:
        *move, stone = arguments
        board, groups, owl = needs["board"], needs["groups"], make_reader(**needs)
        stones = stones_with(stone, groups)
        if not move and _is_seki_within(owl, board, groups, stones):
            return _ANSWERS[question](_InSeki(board[stone]), board[stone], stones)
        return _ANSWERS[question](owl, board[stone], stones, *move)

    asked = (
        inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in question.arguments
    )
    needed = inspect.signature(make_reader).parameters.values()
    vars(answer)["__signature__"] = inspect.Signature([*asked, *needed])
    return answer
