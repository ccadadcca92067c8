"""The calls that work on an open game. One declaration serves HTTP and the WebSocket."""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable
from typing import Annotated, Any, NamedTuple, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from moyo_apps.server.sitting import Sitting

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])

Word = Annotated[str, Field(max_length=200)]
Words = Annotated[list[Word], Field(max_length=400)]
STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)


class Call(NamedTuple):
    function: Callable[..., Awaitable[Any]]
    arguments: type[BaseModel]

    async def __call__(self, sitting: Sitting, given: BaseModel) -> Any:
        sitting.check_open()
        task = asyncio.current_task()
        assert task is not None
        sitting.calls.add(task)
        try:
            return await self.function(sitting, **dict(given))
        finally:
            sitting.calls.remove(task)
            sitting.last_used = time.monotonic()


CALLS: dict[str, Call] = {}


def call(function: F) -> F:
    """Its parameters after the sitting are the call's arguments, checked by their annotations."""
    CALLS[function.__name__] = Call(function, arguments_of(function))
    return function


def arguments_of(function: Callable[..., Any], skipped: int = 1) -> type[BaseModel]:
    """A model of its parameters, after the first few."""
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {
        name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in list(inspect.signature(function).parameters.items())[skipped:]
    }
    return create_model(function.__name__, __config__=STRICT, **fields)
