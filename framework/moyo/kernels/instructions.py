"""What the primitives of `bits`, `vectors` and `atomics` compile to: portable LLVM.

Each function has the name of its primitive, and the form that `lowering` describes.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, register_model

from moyo.kernels.lowering import (
    LANE,
    WORD,
    Constant,
    Emit,
    Instruction,
    VectorModel,
    VectorType,
    fold,
    splat,
)

Builder = ir.IRBuilder


class _Integers(VectorType):
    def __init__(self, bits: int, lanes: int, *, signed: bool = True) -> None:
        super().__init__(f"{lanes} x {'int' if signed else 'uint'}{bits}", ir.IntType(bits), lanes)
        self.bits, self.lanes, self.signed = bits, lanes, signed


register_model(_Integers)(VectorModel)


def _width(kind: Any) -> int:
    return int(getattr(kind, "element", kind).width)


def _convert(builder: Any, value: Any, kind: Any, signed: bool = True) -> Any:
    if _width(value.type) > _width(kind):
        return builder.trunc(value, kind)
    return (builder.sext if signed else builder.zext)(value, kind)


def _like(builder: Any, value: Any, vector: Any) -> Any:
    """A vector as it is, or an int in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    return splat(builder, _convert(builder, value, vector.type.element), vector.type.count)


def _call(builder: Any, name: str, value: Any, *rest: Any) -> Any:
    """One of LLVM's functions that give a result of their first argument's type."""
    lanes = f"v{value.type.count}" if isinstance(value.type, ir.VectorType) else ""
    kind = ir.FunctionType(value.type, [each.type for each in (value, *rest)])
    full_name = f"llvm.{name}.{lanes}i{_width(value.type)}"
    function = cgutils.get_or_insert_function(builder.module, kind, full_name)
    return builder.call(function, [value, *rest])


# Words.


def count(word: Any) -> Instruction:
    return word, lambda builder, value: _call(builder, "ctpop", value)


def lowest(word: Any) -> Instruction:
    return word, lambda builder, value: _call(builder, "cttz", value, cgutils.false_bit)


def leading_zeros(word: Any) -> Instruction:
    return word, lambda builder, value: _call(builder, "ctlz", value, cgutils.false_bit)


def swap_bytes(word: Any) -> Instruction:
    return word, lambda builder, value: _call(builder, "bswap", value)


def bit(_place: Any) -> Instruction:
    return types.int64, lambda builder, place: builder.shl(WORD(1), place)


def without_lowest(_word: Any) -> Instruction:
    return types.int64, lambda builder, word: builder.and_(word, builder.sub(word, WORD(1)))


def shift_left(_word: Any, _by: Any) -> Instruction:
    return types.int64, Builder.shl


def shift_right(_word: Any, _by: Any) -> Instruction:
    return types.int64, Builder.lshr


def mix(_one: Any, _other: Any) -> Instruction:
    def emit(builder: Any, *factors: Any) -> Any:
        double = ir.IntType(2 * WORD.width)
        product = builder.mul(*(builder.zext(factor, double) for factor in factors))
        return builder.trunc(builder.xor(product, builder.lshr(product, double(WORD.width))), WORD)

    return types.int64, emit


def prefetch(_array: Any, _index: Any) -> Instruction:
    def emit(builder: Any, array: Any, index: Any) -> None:
        address = builder.bitcast(builder.gep(array, [index]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, LANE, LANE, LANE])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        to_read, into_every_level, as_data = LANE(0), LANE(3), LANE(1)
        builder.call(function, [address, to_read, into_every_level, as_data])

    return types.none, emit


# Vectors.


def _binary(operations: tuple[Any, ...], emit: Emit, *, compares: bool = False) -> None:
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, _keywords: Any) -> Any:
            kinds = [types.int64 if isinstance(each, types.Integer) else each for each in given]
            vectors = [kind for kind in kinds if kind != types.int64]
            if not vectors or not all(isinstance(kind, _Integers) for kind in vectors):
                return None
            if vectors[0].llvm != vectors[-1].llvm:
                return None
            return (_Integers(1, vectors[0].lanes) if compares else vectors[0])(*kinds)

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        left, right = values
        return emit(builder, _like(builder, left, right), _like(builder, right, left))

    for operation in operations:
        infer_global(operation)(Template)
        lower_builtin(operation, _Integers, types.Any)(generate)
        lower_builtin(operation, types.Integer, _Integers)(generate)


def _comparison(operation: Any, sign: str) -> None:
    _binary((operation,), lambda builder, *both: builder.icmp_signed(sign, *both), compares=True)


def _unary(operation: Any, emit: Emit) -> None:
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, _keywords: Any) -> Any:
            return given[0](*given) if isinstance(given[0], _Integers) else None

    infer_global(operation)(Template)
    lower_builtin(operation, _Integers)(lambda _c, builder, _s, values: emit(builder, *values))


_binary((operator.and_, operator.iand), Builder.and_)
_binary((operator.or_, operator.ior), Builder.or_)
_binary((operator.xor, operator.ixor), Builder.xor)
_binary((operator.add, operator.iadd), Builder.add)
_binary((operator.sub, operator.isub), Builder.sub)
_binary((operator.mul, operator.imul), Builder.mul)
_binary((operator.lshift, operator.ilshift), Builder.shl)
_binary((operator.rshift, operator.irshift), Builder.lshr)
_comparison(operator.eq, "==")
_comparison(operator.ne, "!=")
_comparison(operator.lt, "<")
_comparison(operator.le, "<=")
_comparison(operator.gt, ">")
_comparison(operator.ge, ">=")
_unary(operator.invert, Builder.not_)
_unary(operator.neg, lambda builder, vector: builder.sub(vector.type(None), vector))


@infer_global(operator.getitem)
class _Lane(AbstractTemplate):  # type: ignore[misc]
    def generic(self, given: Any, _keywords: Any) -> Any:
        return types.int64(given[0], types.int64) if isinstance(given[0], _Integers) else None


@lower_builtin(operator.getitem, _Integers, types.Integer)  # type: ignore[untyped-decorator]
def _lane(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _convert(builder, builder.extract_element(*values), WORD, signature.args[0].signed)


def _holding(array: Any, lanes: int) -> _Integers:
    return _Integers(array.dtype.bitwidth, lanes, signed=array.dtype.signed)


def _address(builder: Any, array: Any, start: Any, vector: _Integers) -> Any:
    return builder.bitcast(builder.gep(array, [start]), vector.llvm.as_pointer())


def spread(_word: Any, lanes: Constant) -> Instruction:
    return _Integers(WORD.width, lanes), lambda builder, word, _: splat(builder, word, lanes)


def load(array: Any, _start: Any, lanes: Constant) -> Instruction:
    result = _holding(array, lanes)
    return result, lambda builder, data, start, _: builder.load(
        _address(builder, data, start, result), align=1
    )


def store(array: Any, _start: Any, vector: Any) -> Instruction:
    kept = _holding(array, vector.lanes)

    def emit(builder: Any, data: Any, start: Any, value: Any) -> None:
        converted = _convert(builder, value, kept.llvm, vector.signed)
        builder.store(converted, _address(builder, data, start, kept), align=1)

    return types.none, emit


def resize(vector: Any, bits: Constant) -> Instruction:
    result = _Integers(bits, vector.lanes, signed=vector.signed)
    return result, lambda builder, value, _: _convert(builder, value, result.llvm, vector.signed)


def where(_mask: Any, one: Any, _other: Any) -> Instruction:
    return one, lambda builder, mask, chosen, other: builder.select(
        mask, chosen, _like(builder, other, chosen)
    )


def flags(mask: Any) -> Instruction:
    return types.int64, lambda builder, value: builder.zext(
        builder.bitcast(value, ir.IntType(mask.lanes)), WORD
    )


def _folding(vector: Any, combine: Emit) -> Instruction:
    def emit(builder: Any, value: Any) -> Any:
        folded = fold(builder, value, lambda *halves: combine(builder, *halves))
        return _convert(builder, folded, WORD, vector.signed)

    return types.int64, emit


def union(vector: Any) -> Instruction:
    return _folding(vector, Builder.or_)


def total(vector: Any) -> Instruction:
    return _folding(vector, Builder.add)


def greatest(vector: Any) -> Instruction:
    name = "smax" if vector.signed else "umax"
    return _folding(vector, lambda builder, *halves: _call(builder, name, *halves))


# Atomics.


def _element(array: Any) -> Any:
    return ir.IntType(array.dtype.bitwidth)


def read(array: Any, _index: Any) -> Instruction:
    def emit(builder: Any, data: Any, index: Any) -> Any:
        found = builder.load_atomic(
            builder.gep(data, [index]), "acquire", array.dtype.bitwidth // 8
        )
        return _convert(builder, found, WORD, array.dtype.signed)

    return types.int64, emit


def write(array: Any, _index: Any, _value: Any) -> Instruction:
    def emit(builder: Any, data: Any, index: Any, value: Any) -> None:
        kept = _convert(builder, value, _element(array))
        builder.store_atomic(kept, builder.gep(data, [index]), "release", array.dtype.bitwidth // 8)

    return types.none, emit
