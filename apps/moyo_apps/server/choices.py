"""What a request may change in a line-up. Nothing here can name a file or a program."""

import enum
from collections.abc import Mapping
from typing import Any, Literal, get_origin

from moyo import Lineup
from moyo.blackboard.graph import NONE, Module
from moyo.blackboard.implementations import Option
from moyo.blackboard.options import framework_options
from moyo.errors import unknown
from moyo_apps.server.arguments import Word

Choices = dict[Word, bool | int | float | Word]


def checked_change(old: Lineup, use: Mapping[str, str], options: Mapping[str, Any]) -> Lineup:
    """As `Lineup.changed`, but never to an outside program, and never naming a file."""
    for type_name, name in use.items():
        rivals = old.registry.implementations[old.registry.type(type_name).name]
        if name != NONE and name not in rivals:
            raise unknown(f"implementation of {type_name}", name, rivals)
    swapped = old.changed(use)
    for key in options:
        type_name, _, option = key.partition(".")
        if option not in (offered := offered_options(swapped.graph.module(type_name))):
            raise unknown(f"option of {type_name} that a request may set", option, offered)
    return swapped.changed(options=options)


def offered_options(module: Module) -> dict[str, Option]:
    """Numbers, switches and fixed choices. Free text could be a path or a command."""
    advise = {k: v for k, v in framework_options(module.implementation).items() if k == "advise"}
    options = module.implementation.options | advise
    return {name: option for name, option in options.items() if _is_closed(option.annotation)}


def _is_closed(annotation: Any) -> bool:
    bare = (
        getattr(annotation, "__origin__", None)
        if hasattr(annotation, "__metadata__")
        else annotation
    )
    return (
        bare in (bool, int, float) or get_origin(bare) is Literal or isinstance(bare, enum.EnumType)
    )
