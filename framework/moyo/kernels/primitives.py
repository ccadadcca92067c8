"""Functions that a kernel replaces by processor instructions, declared without importing numba."""

import functools
import importlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

from moyo.kernels import Kernel

F = TypeVar("F", bound=Callable[..., Any])


class _Primitive:
    def __init__(self, function: Callable[..., Any], instructions: str, lowering: str) -> None:
        self._name = function.__name__
        self._instructions, self._lowering = instructions, lowering

    @property
    def py_func(self) -> Any:
        """By this name the kernel cache finds the source that the compiled code comes from."""
        return getattr(importlib.import_module(self._instructions), self._name)

    @functools.cached_property
    def _numba_type_(self) -> Any:
        return importlib.import_module(self._lowering).type_of(self.py_func)


def _calling(base: type, function: Callable[..., Any]) -> type:
    """A class whose instance Python calls as quickly as the function itself."""
    return type(function.__name__, (base,), {"__call__": staticmethod(function)})


def primitives(instructions: str, lowering: str = "moyo.kernels.lowering") -> Callable[[F], F]:
    """A decorator. Python runs the function, and kernels its namesake in that module."""

    def decorate(function: F) -> F:
        return cast(F, _calling(_Primitive, function)(function, instructions, lowering))

    return decorate


def portable(function: F) -> F:
    """A small kernel over primitives, which Python runs as it is written."""
    return cast(F, _calling(Kernel, function)(function, allocates=False, inline=True))


primitive = primitives("moyo.kernels.instructions")
