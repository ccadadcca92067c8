"""How a call arrives, and how its arguments are checked."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

Word = Annotated[str, Field(max_length=200)]
Words = Annotated[list[Word], Field(max_length=400)]
STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)


class Request(BaseModel):
    model_config = STRICT

    id: int
    call: Word
    arguments: dict[Word, Any] = {}


def arguments_of(function: Callable[..., Any], skipped: int = 1) -> type[BaseModel]:
    """A model of its parameters, after the first few."""
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {
        name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in list(inspect.signature(function).parameters.items())[skipped:]
    }
    return create_model(function.__name__, __config__=STRICT, **fields)
