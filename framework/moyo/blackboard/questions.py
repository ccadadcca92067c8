"""Questions that are put to a module on demand. One declaration serves Python, GTP and suites."""

import functools
import inspect
from collections.abc import Callable
from operator import index
from typing import Any, NewType, TypeVar, cast, get_type_hints

from moyo.errors import MoyoError
from moyo.games.base import FIRST, SECOND, Move, Point, Position, Side
from moyo.games.game_type import GameType

F = TypeVar("F", bound=Callable[..., Any])

Stone = NewType("Stone", int)  # an argument that must be an occupied point
ToMove = NewType("ToMove", int)  # an argument that gives this side the turn first
_NUMBERED = (Point, Stone, Move, Side, ToMove)

Check = Callable[..., None]  # takes the position and the arguments, and may raise MoyoError

ASK = "_ask"  # the attribute through which the blackboard binds a result to its implementation


class Question:
    def __init__(self, method: Callable[..., Any], check: Check | None = None) -> None:
        self.__doc__ = method.__doc__
        self.name = method.__name__
        self.default = method  # answers from the result's data, or raises NotImplementedError
        self._check = check

    def __set_name__(self, owner: type, _name: str) -> None:
        self.owner = owner

    @functools.cached_property
    def arguments(self) -> dict[str, Any]:
        hints = get_type_hints(self.default, include_extras=True)
        return {name: hints[name] for name in list(inspect.signature(self.default).parameters)[1:]}

    @functools.cached_property
    def reply(self) -> Any:
        return get_type_hints(self.default, include_extras=True)["return"]

    def plain(self, args: tuple[Any, ...]) -> tuple[Any, ...]:
        """With points, moves and sides as Python's integers, since numpy's would overflow."""
        if len(args) != len(self.arguments):
            raise MoyoError(f"{self.name} takes {', '.join(self.arguments) or 'nothing'}")
        pairs = zip(args, self.arguments.values(), strict=True)
        try:
            return tuple(int(index(value)) if hint in _NUMBERED else value for value, hint in pairs)
        except TypeError as error:
            raise MoyoError(f"{self.name} takes {', '.join(self.arguments)}: {error}") from None

    def setting(self, position: Position, args: tuple[Any, ...], game: GameType) -> Position:
        """The position to ask in, once the arguments are seen to fit the board."""
        for value, hint in zip(args := self.plain(args), self.arguments.values(), strict=True):
            if hint in (Side, ToMove) and value not in (FIRST, SECOND):
                raise MoyoError(f"there is no side {value}")
            if hint in (Point, Stone) and value not in position:
                raise MoyoError("invalid coordinate: the point is not on the board")
            if hint is Stone and value not in position.pieces():
                raise MoyoError(f"vertex must not be empty: {game.point_name(value)} has no stone")
            if hint is ToMove:
                position = position.with_turn(value)
        if self._check:
            self._check(position, *args)
        return position

    def __get__(self, result: Any, _owner: type) -> Any:
        if result is None:
            return self
        ask = result.__dict__.get(ASK)
        return functools.partial(ask, self) if ask else functools.partial(self.default, result)


def question(method: F) -> F:
    """Declare a method of a module type to be a question.

    Its body is the answer for implementations that give none of their own; where the result's
    data cannot say, it raises NotImplementedError.
    """
    return cast(F, Question(method))


def checked_question(check: Check) -> Callable[[F], F]:
    """Declare a question whose arguments must also pass `check(position, *arguments)`."""

    def declare(method: F) -> F:
        return cast(F, Question(method, check))

    return declare
