"""What the primitives of `sets` and `rows` compile to: LLVM's portable vector instructions.

Each function here has the name of its primitive. It takes the types of the arguments, and returns
the type of the result and a function that emits the code. Importing this file imports numba.
"""

import operator
import random
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from moyo.games.go.points import POINTS
from moyo_helpers.go.life.rows import WIDTH
from moyo_helpers.go.life.sets import PLANES, WORDS

Emit = Callable[..., Any]  # takes a builder and the values; an array comes as its address
Instruction = tuple[Any, Emit]

_BITS = 64
_WORD, _LANE = ir.IntType(_BITS), ir.IntType(32)
_USED_WORDS = -(-POINTS // _BITS)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, element: Any, count: int) -> None:
        super().__init__(name)
        self.llvm = ir.VectorType(element, count)


@register_model(_Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


_SET, _ROW = _Vector("points", _WORD, WORDS), _Vector("row", ir.FloatType(), WIDTH)
_NONE = _SET.llvm(None)


def type_of(instruction: Callable[..., Instruction]) -> Any:
    """The type by which numba knows a primitive."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = instruction

        def generic(self, given: Any, _keywords: Any) -> Any:
            wanted = [types.int64 if isinstance(each, types.Integer) else each for each in given]
            return instruction(*wanted)[0](*wanted)

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        values = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, given, strict=True)
        ]
        made = instruction(*signature.args)[1](builder, *values)
        return context.get_dummy_value() if signature.return_type == types.none else made

    lower_builtin(instruction, types.VarArg(types.Any))(generate)
    cpu_target.target_context.refresh()
    return types.Function(Template)


def _shuffle(builder: Any, one: Any, other: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(_LANE, len(lanes))(list(lanes)))


def _splat(builder: Any, value: Any, count: int = WORDS) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, count)(None), value, _LANE(0))
    return _shuffle(builder, vector, vector, [0] * count)


def _flags(builder: Any, vector: Any) -> Any:
    """A bit for each lane that is not zero."""
    found = builder.icmp_unsigned("!=", vector, vector.type(None))
    return builder.bitcast(found, ir.IntType(vector.type.count))


def _sum(builder: Any, vector: Any, add: Emit) -> Any:
    """By halves, so that floats are added in the same order on every processor."""
    while (count := vector.type.count) > 1:
        halves = (range(count // 2), range(count // 2, count))
        vector = add(*(_shuffle(builder, vector, vector, half) for half in halves))
    return builder.extract_element(vector, _LANE(0))


def _address(builder: Any, array: Any, vector: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(array, vector.as_pointer()), [index])


def _bit(builder: Any, point: Any, count: int) -> Any:
    return _splat(builder, builder.shl(_WORD(1), builder.and_(point, _WORD(_BITS - 1))), count)


def _word(builder: Any, point: Any) -> Any:
    return builder.udiv(point, _WORD(_BITS))


def _shifted(builder: Any, points: Any, by: Any, *, upwards: bool) -> Any:
    first = WORDS - 1 if upwards else 1
    padded = (_NONE, points) if upwards else (points, _NONE)
    carried = _shuffle(builder, *padded, range(first, first + WORDS))
    forth, back = (builder.shl, builder.lshr) if upwards else (builder.lshr, builder.shl)
    rest = builder.sub(_WORD(_BITS), by)
    return builder.or_(forth(points, _splat(builder, by)), back(carried, _splat(builder, rest)))


def _scaled(builder: Any, row: Any, factor: Any) -> Any:
    return builder.fmul(row, _splat(builder, builder.fptrunc(factor, ir.FloatType()), WIDTH))


def _define(operations: list[Any], result: Any, operands: tuple[Any, ...], emit: Emit) -> None:
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, _keywords: Any) -> Any:
            return result(*operands) if given and given[0] == operands[0] else None

    for operation in operations:
        infer_global(operation)(Template)
        lower_builtin(operation, *operands)(lambda _c, builder, _s, values: emit(builder, *values))


_define([operator.and_, operator.iand], _SET, (_SET, _SET), ir.IRBuilder.and_)
_define([operator.or_, operator.ior], _SET, (_SET, _SET), ir.IRBuilder.or_)
_define([operator.xor, operator.ixor], _SET, (_SET, _SET), ir.IRBuilder.xor)
_define([operator.invert], _SET, (_SET,), ir.IRBuilder.not_)
_define([operator.lshift], _SET, (_SET, types.int64), lambda *v: _shifted(*v, upwards=True))
_define([operator.rshift], _SET, (_SET, types.int64), lambda *v: _shifted(*v, upwards=False))
_define([operator.add, operator.iadd], _ROW, (_ROW, _ROW), ir.IRBuilder.fadd)
_define([operator.mul], _ROW, (_ROW, types.float64), _scaled)


def some(_points: Any) -> Instruction:
    def emit(builder: Any, points: Any) -> Any:
        return builder.icmp_unsigned("!=", _flags(builder, points), ir.IntType(WORDS)(0))

    return types.boolean, emit


def nothing() -> Instruction:
    return _SET, lambda _builder: _NONE


def only(_point: Any) -> Instruction:
    def emit(builder: Any, point: Any) -> Any:
        lane = _splat(builder, _word(builder, point))
        here = builder.icmp_unsigned("==", lane, _SET.llvm(list(range(WORDS))))
        return builder.select(here, _bit(builder, point, WORDS), _NONE)

    return _SET, emit


def lowest(_points: Any) -> Instruction:
    def emit(builder: Any, points: Any) -> Any:
        lane = builder.cttz(builder.zext(_flags(builder, points), _WORD), cgutils.true_bit)
        bit = builder.cttz(builder.extract_element(points, lane), cgutils.true_bit)
        return builder.add(builder.mul(lane, _WORD(_BITS)), bit)

    return types.int64, emit


def first(_points: Any) -> Instruction:
    def emit(builder: Any, points: Any) -> Any:
        lanes = _flags(builder, points)
        lane = builder.and_(lanes, builder.neg(lanes))
        here = builder.bitcast(lane, ir.VectorType(ir.IntType(1), WORDS))
        return builder.select(here, builder.and_(points, builder.sub(_NONE, points)), _NONE)

    return _SET, emit


def count(_points: Any) -> Instruction:
    def emit(builder: Any, points: Any) -> Any:
        kind = ir.FunctionType(_SET.llvm, [_SET.llvm])
        ones = cgutils.get_or_insert_function(builder.module, kind, f"llvm.ctpop.v{WORDS}i64")
        return _sum(builder, builder.call(ones, [points]), builder.add)

    return types.int64, emit


def digest(_points: Any) -> Instruction:
    def emit(builder: Any, points: Any) -> Any:
        chance = random.Random(0)
        for _ in range(3):
            odd = _SET.llvm([chance.getrandbits(_BITS - 1) | 1 for _ in range(WORDS)])
            folded = builder.xor(points, builder.lshr(points, _splat(builder, _WORD(_BITS // 2))))
            points = builder.mul(folded, odd)
        return _sum(builder, points, builder.add)

    return types.int64, emit


def holding(_colours: Any, _colour: Any) -> Instruction:
    def emit(builder: Any, colours: Any, colour: Any) -> Any:
        size = _USED_WORDS * _BITS  # the few bytes past the last point are the grid's own
        row = ir.VectorType(ir.IntType(8), size)
        given = builder.load(_address(builder, colours, row, _WORD(0)), align=1)
        wanted = _splat(builder, builder.trunc(colour, row.element), size)
        same = builder.icmp_unsigned("==", given, wanted)
        words = builder.bitcast(same, ir.VectorType(_WORD, _USED_WORDS))
        return _shuffle(builder, words, words.type(None), range(WORDS))

    return _SET, emit


def load(table: Any, _index: Any) -> Instruction:
    vector = _ROW if table.dtype == types.float32 else _SET
    return vector, lambda builder, array, index: builder.load(
        _address(builder, array, vector.llvm, index), align=4
    )


def store(_table: Any, _index: Any, vector: Any) -> Instruction:
    return types.none, lambda builder, array, index, value: builder.store(
        value, _address(builder, array, vector.llvm, index), align=4
    )


def lay_planes(_table: Any, _start: Any, _planes: Any) -> Instruction:
    def emit(builder: Any, table: Any, start: Any, planes: Any) -> None:
        for number, plane in enumerate(cgutils.unpack_tuple(builder, planes)):
            for word in range(_USED_WORDS):
                place = builder.gep(table, [builder.add(start, _WORD(word * PLANES + number))])
                builder.store(builder.extract_element(plane, _LANE(word)), place)

    return types.none, emit


def planes_at(_table: Any, _point: Any) -> Instruction:
    def emit(builder: Any, table: Any, point: Any) -> Any:
        place = _address(builder, table, ir.VectorType(_WORD, PLANES), _word(builder, point))
        words = builder.load(place, align=8)
        return _flags(builder, builder.and_(words, _bit(builder, point, PLANES)))

    return types.int64, emit


def blank() -> Instruction:
    return _ROW, lambda _builder: _ROW.llvm(None)


def where_positive(_gate: Any, _row: Any) -> Instruction:
    zero = _ROW.llvm(None)
    return _ROW, lambda builder, gate, row: builder.select(
        builder.fcmp_ordered(">", gate, zero), row, zero
    )


def dot(_one: Any, _other: Any) -> Instruction:
    return types.float64, lambda builder, one, other: builder.fpext(
        _sum(builder, builder.fmul(one, other), builder.fadd), ir.DoubleType()
    )
