"""Giving an implementation of `life_and_death` all its answers from one reader."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, Protocol

from moyo.blackboard.implementations import Implementation
from moyo.games.base import opponent
from moyo.games.go import Fate, LifeAndDeath, Outcome, Reading
from moyo_helpers.go.life.answers import Stones, stones_with


class GroupReader(Protocol):
    def attack(self, stones: Stones) -> Reading: ...
    def defend(self, stones: Stones) -> Reading: ...
    def after(self, move: int, player: int, stones: Stones) -> Outcome: ...
    def fate(self, stones: Stones) -> Fate: ...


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


def _answerer(question: Any, make_reader: Callable[..., GroupReader]) -> Callable[..., Any]:
    @functools.wraps(make_reader)
    def answer(*arguments: Any, **needs: Any) -> Any:
        *move, stone = arguments
        stones = stones_with(stone, needs["groups"])
        return _ANSWERS[question](make_reader(**needs), needs["board"][stone], stones, *move)

    asked = (
        inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in question.arguments
    )
    needed = inspect.signature(make_reader).parameters.values()
    vars(answer)["__signature__"] = inspect.Signature([*asked, *needed])
    return answer
