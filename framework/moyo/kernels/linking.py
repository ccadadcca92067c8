"""Spares the compiler most of its work on kernels that other kernels call.

Numba optimises each function, with all that it calls, and makes machine code of it. But a caller
links in its callees' LLVM code and does all that again, so only the outermost kernel needs it.
"""

from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary

from moyo.kernels.pipeline import Pipeline

_ENVIRONMENT = "_ZN08NumbaEnv"  # begins the name of a variable that numba sets once it has compiled


class _ForLinking(JITCodeLibrary):  # type: ignore[misc]
    _final_module: Any

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        whole = self._final_module
        names = (each.name for each in whole.global_variables if each.name.startswith(_ENVIRONMENT))
        variables = "\n".join(f'@"{name}" = common global i8* null' for name in names)
        self._final_module = binding.parse_assembly(variables)
        super()._finalize_final_module()
        self._final_module = whole


class CalleePipeline(Pipeline):
    def compile_extra(self, func: Any) -> Any:
        self.state.library = _ForLinking(self.state.targetctx.codegen(), func.__qualname__)
        return super().compile_extra(func)
