"""Hot loops, compiled by numba under one policy. Start with `kernel` below.

structs                      the records that kernels work on
compiler, cache              the policy, and compiled code kept between runs
pipeline, linking            what makes compiling quicker
stopwatch                    the time spent compiling, which no clock is charged for

`primitives` are functions that a kernel replaces by processor instructions, through `lowering`.
Each file of them is light to import, and has one beside it with the code that they compile to:

bits, vectors, atomics       instructions
rows                         row_instructions
callbacks                    calling
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

from moyo.kernels.stopwatch import compile_seconds, working_time
from moyo.kernels.structs import allocate, allocate_many, dtype_of

__all__ = [
    "Kernel",
    "allocate",
    "allocate_many",
    "compile_seconds",
    "dtype_of",
    "kernel",
    "working_time",
]

F = TypeVar("F", bound=Callable[..., Any])


class Kernel:
    """A function that is compiled, or loaded from the cache, when it is first called."""

    def __init__(self, function: Callable[..., Any], allocates: bool, inline: bool) -> None:
        functools.update_wrapper(self, function)
        self.function = function
        self.name = function.__qualname__
        self.allocates = allocates
        self.inline = inline

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._entry(*args, **kwargs)

    @functools.cached_property
    def _entry(self) -> Any:
        from moyo.kernels.compiler import for_python

        return for_python(self)

    @functools.cached_property
    def _numba_type_(self) -> Any:
        """What numba sees when another kernel calls this one."""
        from moyo.kernels.cache import digest_of
        from moyo.kernels.compiler import for_kernels

        if self.function.__closure__:
            # Numba names machine code after the function. A factory's kernels share their names,
            # and once loaded from the cache, one could be linked in place of another.
            self.function.__qualname__ = f"{self.name}_{digest_of(self)}"
        return for_kernels(self)


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(*, allocates: bool = False, inline: bool = False) -> Callable[[F], F]: ...
def kernel(function: Any = None, /, *, allocates: bool = False, inline: bool = False) -> Any:
    """Compile a function. It releases the GIL, and can be called from Python or another kernel.

    Kernels work in arrays that they are given, since counting references makes calls much
    slower. One that creates arrays, or assigns one array to a slice of another, says `allocates`.
    `inline` forces a small, hot function into its callers.
    """

    def decorate(function: F) -> F:
        return cast(F, Kernel(function, allocates, inline))

    return decorate(function) if function else decorate
