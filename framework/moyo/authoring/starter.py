"""The source of a working implementation of any type, to start from."""

import dataclasses
import enum
import keyword
import re
import types
from collections.abc import Mapping
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from moyo.blackboard.registry import Registry
from moyo.blackboard.types import ModuleType
from moyo.errors import MoyoError


def starter_source(registry: Registry, type_name: str, name: str) -> str:
    declared = registry.type(type_name)
    taken = registry.implementations[declared.name]
    if name in taken or name == "none":
        raise MoyoError(f"duplicate name: {declared.name}={name} exists; taken: {', '.join(taken)}")
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise MoyoError(f"{name!r} cannot name an implementation; use letters, digits, _ and -")
    if declared.name in registry.starters:
        source = registry.starters[declared.name].read_text("utf-8")
    else:
        source = (
            _delegating(registry, declared) if declared.is_helper else _blank(registry, declared)
        )
    clashes = re.search(
        rf"(?<![\w.]){re.escape(name)}\b", re.sub(r'""".*?"""|#[^\n]*', "", source, flags=re.S)
    )
    if name.isidentifier() and not keyword.iskeyword(name) and not clashes:
        return re.sub(r"\bstarter\b", name, source)
    return re.sub(r"(@implements\([^)]*)\)", rf'\1, name="{name}")', source)


def _delegating(registry: Registry, declared: ModuleType) -> str:
    """A helper's class is its own affair, so begin with one that an existing helper makes."""
    cls = declared.result
    existing = next(iter(registry.implementations[declared.name].values()), None)
    maker = existing.written if existing else cls
    needs = [need for need in existing.needs if not need.optional] if existing else []
    named = [cls, maker, *(need.source.result for need in needs)]
    parameters = ", ".join(f"{need.parameter}: {need.source.result.__name__}" for need in needs)
    arguments = ", ".join(f"{need.parameter}={need.parameter}" for need in needs)
    return _source(declared, named, parameters, f"{maker.__name__}({arguments})")


def _blank(registry: Registry, declared: ModuleType) -> str:
    board = next(each.result for each in registry.types.values() if each.is_board)
    named: list[Any] = [board]
    return _source(declared, named, f"board: {board.__name__}", _empty(declared.result, named))


def _source(declared: ModuleType, named: list[Any], parameters: str, result: str) -> str:
    imports = sorted({f"from {each.__module__} import {each.__name__}" for each in named})
    cls = declared.result.__name__
    lines = [*imports, "from moyo import implements", "", "", f"@implements({cls})"]
    lines += [f"def starter({parameters}) -> {cls}:", f'    """{declared.summary or cls}"""']
    return "\n".join([*lines, f"    return {result}", ""])


def _empty(hint: Any, named: list[Any]) -> str:
    """The emptiest value of a type, as source. Adds what that names to `named`."""
    hint = getattr(hint, "__supertype__", hint)
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin in (Union, types.UnionType):
        return "None" if type(None) in parts else _empty(parts[0], named)
    if origin is Literal:
        return repr(parts[0])
    if origin is tuple and parts and parts[-1] is not ...:
        return "(" + "".join(f"{_empty(part, named)}, " for part in parts) + ")"
    if origin in (bool, int, float, str, bytes, tuple, list, frozenset):
        return repr(origin())
    if origin in (dict, Mapping):
        return "{}"
    if getattr(origin, "__name__", "") in ("ndarray", "NDArray"):
        named.append(np.zeros)
        return "zeros(0)"
    if isinstance(hint, enum.EnumType):
        named.append(hint)
        return f"{hint.__name__}.{next(iter(hint.__members__))}"
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        named.append(hint)
        fields = getattr(hint, "_fields", None) or [
            field.name for field in dataclasses.fields(hint)
        ]
        hints = get_type_hints(hint)
        values = ", ".join(f"{name}={_empty(hints[name], named)}" for name in fields)
        return f"{hint.__name__}({values})"
    return "()" if get_origin(hint) else "None"
