"""Commands are plain functions. As with questions, their annotations say how to read the words."""

import inspect
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from moyo.blackboard.replies import from_text
from moyo.errors import MoyoError
from moyo.protocols.gtp.wire import Stream

if TYPE_CHECKING:
    from moyo.protocols.gtp.session import Session

F = TypeVar("F", bound=Callable[..., str | Stream | None])
Handler = Callable[["Session", Sequence[str]], str | Stream]


class Commands(dict[str, Handler]):
    def add(self, *names: str) -> Callable[[F], F]:
        """Declare `function(session, *arguments)` to be a command, by default of its own name."""

        def declare(function: F) -> F:
            for name in names or (function.__name__,):
                self[name] = _handler(name, function)
            return function

        return declare


def syntax_error(problem: object) -> MoyoError:
    return MoyoError(f"syntax error: {problem}")


def read_word(session: "Session", word: str, hint: Any) -> Any:
    try:
        return from_text(word, hint, session.game.type)
    except MoyoError as error:
        raise syntax_error(error) from None


def _handler(name: str, function: Callable[..., str | Stream | None]) -> Handler:
    parameters = list(inspect.signature(function).parameters.values())[1:]
    hints = [parameter.annotation for parameter in parameters]
    takes_more = any(each.kind is each.VAR_POSITIONAL for each in parameters)
    fewest = sum(each.default is each.empty for each in parameters) - takes_more
    usage = " ".join(map(_usage, parameters)) or "nothing"

    def handle(session: "Session", words: Sequence[str]) -> str | Stream:
        if len(words) < fewest or (len(words) > len(hints) and not takes_more):
            raise syntax_error(f"{name} takes {usage}")
        last = len(hints) - 1
        values = [read_word(session, word, hints[min(at, last)]) for at, word in enumerate(words)]
        return function(session, *values) or ""

    return handle


def _usage(parameter: inspect.Parameter) -> str:
    if parameter.kind is parameter.VAR_POSITIONAL:
        return f"{parameter.name.upper()}..."
    needed = parameter.default is parameter.empty
    return parameter.name.upper() if needed else f"[{parameter.name.upper()}]"
