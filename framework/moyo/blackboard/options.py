"""Checking the options that a line-up gives an implementation."""

import functools
from collections.abc import Mapping
from typing import Any

from moyo.blackboard.implementations import Implementation, Option, Place
from moyo.errors import MoyoError, unknown


def framework_options(implementation: Implementation) -> dict[str, Option]:
    """The options that every module has. None of them changes its result."""
    if implementation.type.is_helper:
        return {}
    options = {
        "run": Option(Place, implementation.run),
        "time_limit": Option(float, implementation.time_limit),
    }
    advising = {"advise": Option(bool, True), "advise_from": Option(float, 0.0)}
    return options | (advising if implementation.type.advises else {})


def checked_options(implementation: Implementation, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every option's value: as given, converted to its annotation, or else its default."""
    declared = implementation.options | framework_options(implementation)
    values = {name: option.default for name, option in declared.items()}
    for name, value in given.items():
        if name not in declared:
            raise unknown(f"option of {implementation.label}", name, declared)
        try:
            values[name] = _adapter(declared[name].annotation).validate_python(value)
            if name == "time_limit" and values[name] <= 0:
                raise ValueError("it should be greater than 0")
        except ValueError as error:
            why = error.errors()[0]["msg"].lower() if hasattr(error, "errors") else error
            raise MoyoError(
                f"bad option {implementation.type.name}.{name}={value!r}: {why}"
            ) from None
    return values


@functools.cache
def _adapter(annotation: Any) -> Any:
    from pydantic import ConfigDict, TypeAdapter

    return TypeAdapter(annotation, config=ConfigDict(allow_inf_nan=False))
