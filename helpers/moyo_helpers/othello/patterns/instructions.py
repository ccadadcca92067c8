"""What the primitive of `shapes` compiles to, in the form that `lowering` describes."""

from typing import Any

from numba import types
from numba.core import cgutils

from moyo.kernels.lowering import LANE, Instruction


def listed(_vector: Any) -> Instruction:
    def emit(builder: Any, vector: Any) -> Any:
        room = cgutils.alloca_once(builder, vector.type)
        builder.store(vector, room)
        return builder.bitcast(room, LANE.as_pointer())

    return types.CPointer(types.uint32), emit
