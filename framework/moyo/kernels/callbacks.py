"""Calls through an address: from a kernel to Python, or to a kernel that is not yet compiled.

Numba's own way for kernels to call each other in a circle does not survive inlining or the cache.
So the first of them stores `address_of` itself, and the others reach it by `call_kernel`.
"""

from collections.abc import Callable
from typing import Any

from moyo.kernels.primitives import primitives

primitive = primitives("moyo.kernels.calling", lowering="moyo.kernels.calling")


@primitive
def address_of(function: Callable[..., int], arguments: tuple[Any, ...]) -> int:
    """Where a kernel that gives an int64 is, as compiled for arguments of these types."""
    raise NotImplementedError


@primitive
def call_kernel(address: int, arguments: tuple[Any, ...]) -> int:
    """Nothing checks that the arguments are of the types that `address_of` was given."""
    raise NotImplementedError


@primitive
def call_back(address: int, struct: Any) -> int:
    """Call a C function, such as `ctypes` makes, that takes a pointer and gives an int64."""
    raise NotImplementedError
