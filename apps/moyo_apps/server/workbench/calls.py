"""The calls that work on an open game. One declaration serves HTTP and the WebSocket."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from moyo_apps.server.arguments import arguments_of
from moyo_apps.server.workbench.sitting import Sitting

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])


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
