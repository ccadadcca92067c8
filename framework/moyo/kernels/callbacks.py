"""Calls through an address: from a kernel to Python, or to a kernel that is not yet compiled.

Numba's own way for kernels to call each other in a circle does not survive inlining or the cache.
So the first of them stores `address_of` itself, and the others reach it by `call_kernel`.
"""

import functools
import importlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


class _InKernels:
    """Stands for its namesake in `calling`, so that numba is imported only to compile."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = function.__name__

    def __call__(self, *args: Any) -> Any:
        raise NotImplementedError(f"only a kernel can use {self._name}")

    @property
    def py_func(self) -> Any:
        """By this name the kernel cache finds the source that the compiled code comes from."""
        return getattr(importlib.import_module("moyo.kernels.calling"), self._name)

    @functools.cached_property
    def _numba_type_(self) -> Any:
        from moyo.kernels.calling import type_of

        return type_of(self.py_func)


def _in_kernels(function: F) -> F:
    return cast(F, _InKernels(function))


@_in_kernels
def address_of(function: Callable[..., int], arguments: tuple[Any, ...]) -> int:
    """Where a kernel that gives an int64 is, as compiled for arguments of these types."""
    raise NotImplementedError


@_in_kernels
def call_kernel(address: int, arguments: tuple[Any, ...]) -> int:
    """Nothing checks that the arguments are of the types that `address_of` was given."""
    raise NotImplementedError


@_in_kernels
def call_back(address: int, struct: Any) -> int:
    """Call a C function, such as `ctypes` makes, that takes a pointer and gives an int64."""
    raise NotImplementedError
