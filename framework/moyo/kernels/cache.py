"""Compiled kernels on disk, each named by a digest of everything that went into it.

Numba's own cache misses changes to callees in other files, to constants and to flags. Here nothing
is ever overwritten with different content, so any number of processes and versions can share it.
"""

import functools
import hashlib
import inspect
import pickle
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import config
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from moyo.errors import StorageError, warn_once
from moyo.folders import cache_folder, write_atomically
from moyo.kernels import Kernel
from moyo.kernels.stopwatch import announce

_CHECKSUM = hashlib.sha256().digest_size
_POLICY = [Path(__file__).with_name(name).read_bytes() for name in ("compiler.py", "linking.py")]


class KernelCache(NullCache):  # type: ignore[misc]
    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            content = self._path(sig, target_context).read_bytes()
        except OSError:
            content = b""
        checksum, code = content[:_CHECKSUM], content[_CHECKSUM:]
        if hashlib.sha256(code).digest() != checksum:
            announce(self._kernel.function.__name__)
            return None
        if any(reached.allocates for reached in _reached(self._kernel)):
            target_context.refresh()  # starts numba's allocator, and takes a quarter of a second
        return CompileResult._rebuild(target_context, *pickle.loads(code))

    def save_overload(self, sig: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            warn_once(
                f"{self._kernel.function.__name__} reads a large global array, so is not cached"
            )
            return
        code = dumps(result._reduce())
        try:
            path = self._path(sig, result.target_context)
            write_atomically(path, hashlib.sha256(code).digest() + code)
        except StorageError as error:
            reason = getattr(error.__cause__, "strerror", error)
            warn_once(f"cannot keep kernels in {cache_folder()} ({reason}); set MOYO_CACHE")

    def _path(self, sig: Any, target_context: Any) -> Path:
        setting = (sys.version, numba.__version__, np.__version__, config.BOUNDSCHECK, config.OPT)
        processor = target_context.codegen().magic_tuple()
        sources = [_source(reached) for reached in _reached(self._kernel)]
        digest = hashlib.sha256(repr((setting, processor, sig, sources, _POLICY)).encode())
        return (
            cache_folder()
            / "kernels"
            / f"{self._kernel.function.__name__}-{digest.hexdigest()[:32]}"
        )


def digest_of(kernel: Kernel) -> str:
    """A short name for a kernel's code and all that it calls."""
    sources = [_source(reached) for reached in _reached(kernel)]
    return hashlib.sha256(repr(sources).encode()).hexdigest()[:16]


def _reached(kernel: Kernel) -> list[Kernel]:
    """The kernel and all that it calls, however indirectly."""
    reached = [kernel]
    for caller in reached:
        for _, value in _outside_names(caller.function):
            if isinstance(value, Kernel) and value not in reached:
                reached.append(value)
    return reached


@functools.cache
def _source(kernel: Kernel) -> str:
    """A kernel's own code and the constants that are frozen into it."""
    function = kernel.function
    code = [
        (part.co_code, part.co_names, [_describe(constant) for constant in part.co_consts])
        for part in _code_objects(function.__code__)
    ]
    constants = [(name, _describe(value)) for name, value in _outside_names(function)]
    flags = (kernel.allocates, kernel.inline, function.__defaults__)
    return repr((function.__module__, kernel.name, code, constants, flags))


@functools.cache
def _outside_names(function: Any) -> list[tuple[str, Any]]:
    names = sorted({name for part in _code_objects(function.__code__) for name in part.co_names})
    found = [(name, function.__globals__[name]) for name in names if name in function.__globals__]
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    found += zip(function.__code__.co_freevars, cells, strict=True)
    for _, value in found:  # `rules.play(...)`: look inside the modules that it names
        if isinstance(value, ModuleType) and value.__name__.split(".")[0] not in ("numpy", "numba"):
            seen = {id(known) for _, known in found}
            inside = vars(value)
            found += [(n, inside[n]) for n in names if n in inside and id(inside[n]) not in seen]
    return found


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_objects(constant)


def _describe(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.dtype.descr, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, tuple):
        return [_describe(item) for item in value]
    if isinstance(value, type):  # a named tuple or an enumeration
        return value.__name__, getattr(value, "_fields", 0), repr(getattr(value, "__members__", 0))
    if isinstance(value, Kernel | ModuleType | CodeType):
        return None
    written = inspect.unwrap(getattr(value, "py_func", value)) if callable(value) else None
    if inspect.isfunction(written):  # an intrinsic, an overload, or numba's own `njit`
        return hashlib.sha256(Path(inspect.getfile(written)).read_bytes()).hexdigest()
    return repr(value)
