"""The compile policy. Each kernel has two faces: one for Python, and a leaner one for kernels."""

from types import FunctionType
from typing import Any

from moyo.kernels import Kernel
from moyo.kernels.stopwatch import compiling

with compiling():
    from numba import types
    from numba.core.registry import CPUDispatcher

    from moyo.kernels.cache import KernelCache
    from moyo.kernels.linking import CalleePipeline
    from moyo.kernels.pipeline import Pipeline

_NARROW = (types.int8, types.uint8, types.int16, types.uint16, types.int32)


class _Entry(CPUDispatcher):  # type: ignore[misc]
    def compile(self, sig: Any) -> Any:
        with compiling():
            return super().compile(sig)


class _Callee(CPUDispatcher):  # type: ignore[misc]
    """Left alone, numba compiles a callee again for each constant and each width of integer."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template(self.fold_argument_types(args, kws)[1], {})

    def fold_argument_types(self, args: Any, kws: Any) -> Any:
        signature, folded = super().fold_argument_types(args, kws)
        return signature, tuple(map(_widen, folded))


def _widen(argument: Any) -> Any:
    plain = types.unliteral(argument)
    return types.int64 if plain in _NARROW else plain


def _options(kernel: Kernel) -> dict[str, Any]:
    return {
        "nopython": True,
        "nogil": True,
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "_nrt": kernel.allocates,
    }


def for_python(kernel: Kernel) -> Any:
    # A copy, or numba would take a recursive kernel's two faces for one that is already compiling.
    written = kernel.function
    copy = FunctionType(
        written.__code__, written.__globals__, None, written.__defaults__, written.__closure__
    )
    entry = _Entry(copy, targetoptions=_options(kernel))
    entry._cache, entry._compiler.pipeline_class = KernelCache(kernel), Pipeline
    return entry


def for_kernels(kernel: Kernel) -> Any:
    options = _options(kernel) | {"no_cpython_wrapper": True, "forceinline": kernel.inline}
    callee = _Callee(kernel.function, targetoptions=options)
    callee._compiler.pipeline_class = CalleePipeline
    kernel.__dict__["_callee"] = callee  # numba's type holds it only weakly
    return types.Dispatcher(callee)
