"""What the primitives of `rows` compile to, in the form that `lowering` describes."""

import operator
from typing import Any

from llvmlite import ir
from numba import types

from moyo.kernels.lowering import Instruction, VectorType, define, fold, loading, splat, storing
from moyo.kernels.rows import WIDTH

_ROW = VectorType("row", ir.FloatType(), WIDTH)
_BLANK = _ROW.llvm(None)


def _scaled(builder: Any, row: Any, factor: Any) -> Any:
    return builder.fmul(row, splat(builder, builder.fptrunc(factor, ir.FloatType()), WIDTH))


define([operator.add, operator.iadd], _ROW, (_ROW, _ROW), ir.IRBuilder.fadd)
define([operator.mul], _ROW, (_ROW, types.float64), _scaled)


def load(_table: Any, _index: Any) -> Instruction:
    return loading(_ROW)


def store(_table: Any, _index: Any, _row: Any) -> Instruction:
    return storing(_ROW)


def blank() -> Instruction:
    return _ROW, lambda _builder: _BLANK


def where_positive(_gate: Any, _row: Any) -> Instruction:
    return _ROW, lambda builder, gate, row: builder.select(
        builder.fcmp_ordered(">", gate, _BLANK), row, _BLANK
    )


def dot(_one: Any, _other: Any) -> Instruction:
    return types.float64, lambda builder, one, other: builder.fpext(
        fold(builder, builder.fmul(one, other), builder.fadd), ir.DoubleType()
    )
