"""Implementations: plain functions whose signatures say what they need."""

import functools
import inspect
import re
import types
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from moyo.blackboard.advice import Advice
from moyo.blackboard.effort import Budget, Seed
from moyo.blackboard.memo import Memo
from moyo.blackboard.questions import Question
from moyo.blackboard.state import State
from moyo.blackboard.types import ModuleType, first_line, type_of
from moyo.errors import BadPlugin
from moyo.games.base import Position

F = TypeVar("F", bound=Callable[..., Any])
Place = Literal["auto", "inline", "thread", "process"]

SERVICES = (Position, Memo, Advice, Budget, Seed, State)
TIME_LIMIT = 15.0  # seconds without an answer or a sign of life, after which a module has hung


class Need(NamedTuple):
    parameter: str
    source: Any  # a ModuleType, or one of SERVICES
    optional: bool = False  # written `Type | None`: None if the line-up has no such module


class Option(NamedTuple):
    annotation: Any
    default: Any


@dataclass(frozen=True)
class InChecks:
    """In a budget's annotation: the most that the contract tests use, since they ask so often."""

    most: int


class Wiring:
    """A function, and where its parameters after the first `skip` come from."""

    def __init__(self, function: Callable[..., Any], skip: int = 0) -> None:
        self.function = function
        self.needs: list[Need] = []
        self.options: dict[str, Option] = {}
        self.state: Any = None  # the T of State[T]
        try:
            hints = get_type_hints(function, include_extras=True)
        except NameError as error:
            raise BadPlugin(f"{function.__name__} has an unknown annotation: {error}") from error
        for parameter in list(inspect.signature(function).parameters.values())[skip:]:
            self._wire(parameter, hints.get(parameter.name))

    def _wire(self, parameter: inspect.Parameter, hint: Any) -> None:
        name = parameter.name
        parts = get_args(hint) if get_origin(hint) in (Union, types.UnionType) else (hint,)
        if declared := type_of(parts[0]):
            self.needs.append(Need(name, declared, optional=type(None) in parts))
        elif (service := get_origin(hint) or hint) in SERVICES:
            self.needs.append(Need(name, service))
            if service is State:
                self.state = (get_args(hint) or (Any,))[0]
        elif parameter.default is not parameter.empty:
            self.options[name] = Option(hint or type(parameter.default), parameter.default)
        else:
            services = ", ".join(service.__name__ for service in SERVICES)
            raise BadPlugin(
                f"parameter {name!r} of {self.function.__name__} must be annotated with a module "
                f"type, a helper type or one of {services}, or be an option with a default"
            )


@dataclass(eq=False)
class Implementation:
    type: ModuleType
    name: str
    function: Callable[..., Any] | None  # None if the type's survey makes the result
    answerers: dict[str, Callable[..., Any]] = field(default_factory=dict)  # by question
    run: Place = "auto"
    time_limit: float = TIME_LIMIT
    version: str = ""
    default: bool = False
    warm_up: bool = False
    close: Callable[[], None] | None = None  # ends the outside engine behind a stand-in
    # Gives that engine a position, and a suite's count of trial moves and of added depth.
    set_up: Callable[[Position, int, int], None] | None = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """The plain function, for tests."""
        return self.written(*args, **kwargs)

    def answers(self, question: Any) -> Callable[[F], F]:
        """Declare the answer to a question: its arguments come first, then what else it needs."""
        if question not in self.type.questions.values():
            choices = ", ".join(self.type.questions) or "none"
            raise BadPlugin(f"{self.label} cannot answer {question!r}; its questions: {choices}")

        def declare(function: F) -> F:
            self.answerers[question.name] = function
            return function

        return declare

    @property
    def label(self) -> str:
        return f"{self.type.name}={self.name}"

    @property
    def written(self) -> Callable[..., Any]:
        return self.function or next(iter(self.answerers.values()))

    @property
    def summary(self) -> str:
        return first_line(self.written)

    @functools.cached_property
    def main(self) -> Wiring:
        if self.function:
            return Wiring(self.function)
        return Wiring(self.type.survey or _blank, skip=1)

    @functools.cached_property
    def replies(self) -> dict[str, Wiring]:
        return {
            name: Wiring(function, skip=len(self.type.questions[name].arguments))
            for name, function in self.answerers.items()
        }

    @functools.cached_property
    def needs(self) -> list[Need]:
        return [need for wiring in (self.main, *self.replies.values()) for need in wiring.needs]

    @functools.cached_property
    def options(self) -> dict[str, Option]:
        wirings = (*self.replies.values(), self.main)
        return {name: option for wiring in wirings for name, option in wiring.options.items()}

    def takes(self, service: Any) -> bool:
        return any(need.source is service for need in self.needs)


def implements(
    what: Any,
    *,
    name: str = "",
    run: Place = "auto",
    time_limit: float = TIME_LIMIT,
    version: str = "",
    default: bool = False,
    warm_up: bool = False,
) -> Callable[[Callable[..., Any]], Implementation]:
    """Declare a function to be an implementation of a module type or a helper type.

    Given a question in place of its type, the function answers that question, and the type's
    `survey` makes the result.
    """
    declared = type_of(what.owner if isinstance(what, Question) else what)
    if declared is None:
        raise BadPlugin(f"{what!r} is not a module type, a helper type or a question")

    def declare(function: Callable[..., Any]) -> Implementation:
        called = name or function.__name__
        if called == "none" or not re.fullmatch(r"[\w.-]+", called):
            raise BadPlugin(f"{called!r} cannot name an implementation; use letters and digits")
        main, answerers = (
            (None, {what.name: function}) if isinstance(what, Question) else (function, {})
        )
        return Implementation(
            declared, called, main, answerers, run, time_limit, version, default, warm_up
        )

    return declare


def _blank(unfilled: Any) -> Any:
    """The survey of a type that has none: every field at its default."""
    return type(unfilled)()
