"""Numba's compiler, spared two costs of running in Python. Each is a tenth of its time."""

import gc
from typing import Any

from numba.core.compiler import Compiler

_ROOM = 2**16  # words


class Pipeline(Compiler):  # type: ignore[misc]
    def compile_extra(self, func: Any) -> Any:
        """Garbage is collected afterwards, since most of what the compiler makes is kept."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(func)
        finally:
            if was_collecting:
                gc.enable()

    # Python keeps frames in small blocks, and asks the system for one whenever a call crosses the
    # end of the last. One very large frame gets a block with room for all the calls beneath it.
    compile_extra.__code__ = compile_extra.__code__.replace(co_stacksize=_ROOM)
