"""Module types and helper types: the contracts that implementations serve."""

import dataclasses
import functools
import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

from moyo.blackboard.advice import RatedMove
from moyo.blackboard.codec import pack
from moyo.blackboard.drawing import Drawing, checked
from moyo.blackboard.questions import Question
from moyo.errors import BadPlugin
from moyo.games.base import Position

C = TypeVar("C", bound=type)

FIRST_NUMBER, LAST_NUMBER = 100, 9900  # `board` and `move`
_MARK = "__module_type__"


@dataclass(frozen=True, eq=False)
class ModuleType:
    name: str
    number: int  # 0 for a helper type
    result: type
    game: str | None  # None if any game can have it
    questions: Mapping[str, Question]

    @property
    def is_helper(self) -> bool:
        return self.number == 0

    @property
    def is_board(self) -> bool:
        return issubclass(self.result, Position)

    @functools.cached_property
    def advises(self) -> bool:
        return not self.is_helper and "advice" in inspect.get_annotations(self.result)

    @property
    def has_effects(self) -> bool:
        return not self.is_helper and callable(getattr(self.result, "effects", None))

    @property
    def summary(self) -> str:
        return first_line(self.result)

    @property
    def survey(self) -> Callable[..., Any] | None:
        """The type's way to make a whole result out of the answers to its questions."""
        return getattr(self.result, "survey", None)

    def advice(self, result: Any) -> tuple[RatedMove, ...]:
        return tuple(result.advice) if self.advises else ()

    def draw(self, result: Any) -> Drawing:
        if hasattr(result, "draw"):
            return checked(result.draw())
        return Drawing(labels={rated.move: f"{rated.value:+.0f}" for rated in self.advice(result)})


@dataclass_transform(frozen_default=True)
def module_type(number: int, *, name: str = "", game: str | None = None) -> Callable[[C], C]:
    """Declare a class of annotated fields to be a module type. It becomes a frozen dataclass.

    Its implementations may use only lower-numbered types. It advises if it has a field `advice`
    of rated moves, and is drawn by its method `draw`.
    """

    def declare(cls: C) -> C:
        questions = {key: value for key, value in vars(cls).items() if isinstance(value, Question)}
        if issubclass(cls, tuple) and questions:
            raise BadPlugin(f"{cls.__name__} has questions, so it cannot be a named tuple")
        if not issubclass(cls, Position | tuple):
            dataclass(frozen=True, eq=False)(cls)
            for method, function in (("__eq__", _same_data), ("__reduce__", _data_only)):
                setattr(cls, method, function)
        ends = issubclass(cls, Position) or name == "move"
        if not (ends or (isinstance(number, int) and FIRST_NUMBER < number < LAST_NUMBER)):
            raise BadPlugin(
                f"{cls.__name__} has the number {number!r}; "
                f"choose one between {FIRST_NUMBER} (board) and {LAST_NUMBER} (move)"
            )
        setattr(cls, _MARK, ModuleType(name or _snake_case(cls), number, cls, game, questions))
        return cls

    return declare


def helper_type(*, name: str = "", game: str | None = None) -> Callable[[C], C]:
    """Declare a class to be a helper type: a service that is made once and shared by modules."""

    def declare(cls: C) -> C:
        setattr(cls, _MARK, ModuleType(name or _snake_case(cls), 0, cls, game, {}))
        return cls

    return declare


def type_of(cls: object) -> ModuleType | None:
    """The module type or helper type that a class declares."""
    return vars(cls).get(_MARK) if isinstance(cls, type) else None


def first_line(documented: object) -> str:
    return (documented.__doc__ or "").strip().partition("\n")[0]


def _snake_case(cls: type) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()


def _same_data(result: object, other: object) -> bool:
    return type(result) is type(other) and pack(result) == pack(other)


def _data_only(result: Any) -> tuple[type, tuple[Any, ...]]:
    """A copy leaves the bound questions behind."""
    return type(result), tuple(getattr(result, field.name) for field in dataclasses.fields(result))
