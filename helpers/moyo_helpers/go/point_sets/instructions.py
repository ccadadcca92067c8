"""What the primitives of `sets` compile to, in the form that `moyo.kernels.lowering` describes."""

import operator
import random
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from moyo.games.go.points import POINTS
from moyo.kernels.lowering import (
    LANE,
    WORD,
    Instruction,
    VectorType,
    address,
    define,
    fold,
    loading,
    shuffle,
    splat,
    storing,
)
from moyo_helpers.go.point_sets.sets import PLANES, WORDS

_BITS = 64
_USED_WORDS = -(-POINTS // _BITS)


_SET = VectorType("points", WORD, WORDS)
_NONE = _SET.llvm(None)


def _splat(builder: Any, value: Any, count: int = WORDS) -> Any:
    return splat(builder, value, count)


def _flags(builder: Any, vector: Any) -> Any:
    """A bit for each lane that is not zero."""
    found = builder.icmp_unsigned("!=", vector, vector.type(None))
    return builder.bitcast(found, ir.IntType(vector.type.count))


def _bit(builder: Any, point: Any, count: int) -> Any:
    return _splat(builder, builder.shl(WORD(1), builder.and_(point, WORD(_BITS - 1))), count)


def _word(builder: Any, point: Any) -> Any:
    return builder.udiv(point, WORD(_BITS))


def _shifted(builder: Any, points: Any, by: Any, *, upwards: bool) -> Any:
    first = WORDS - 1 if upwards else 1
    padded = (_NONE, points) if upwards else (points, _NONE)
    carried = shuffle(builder, *padded, range(first, first + WORDS))
    forth, back = (builder.shl, builder.lshr) if upwards else (builder.lshr, builder.shl)
    rest = builder.sub(WORD(_BITS), by)
    return builder.or_(forth(points, _splat(builder, by)), back(carried, _splat(builder, rest)))


define([operator.and_, operator.iand], _SET, (_SET, _SET), ir.IRBuilder.and_)
define([operator.or_, operator.ior], _SET, (_SET, _SET), ir.IRBuilder.or_)
define([operator.xor, operator.ixor], _SET, (_SET, _SET), ir.IRBuilder.xor)
define([operator.invert], _SET, (_SET,), ir.IRBuilder.not_)
define([operator.lshift], _SET, (_SET, types.int64), lambda *v: _shifted(*v, upwards=True))
define([operator.rshift], _SET, (_SET, types.int64), lambda *v: _shifted(*v, upwards=False))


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
        lane = builder.cttz(builder.zext(_flags(builder, points), WORD), cgutils.true_bit)
        bit = builder.cttz(builder.extract_element(points, lane), cgutils.true_bit)
        return builder.add(builder.mul(lane, WORD(_BITS)), bit)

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
        return fold(builder, builder.call(ones, [points]), builder.add)

    return types.int64, emit


def digest(_points: Any) -> Instruction:
    def emit(builder: Any, points: Any) -> Any:
        chance = random.Random(0)
        for _ in range(3):
            odd = _SET.llvm([chance.getrandbits(_BITS - 1) | 1 for _ in range(WORDS)])
            folded = builder.xor(points, builder.lshr(points, _splat(builder, WORD(_BITS // 2))))
            points = builder.mul(folded, odd)
        return fold(builder, points, builder.add)

    return types.int64, emit


def holding(_colours: Any, _colour: Any) -> Instruction:
    def emit(builder: Any, colours: Any, colour: Any) -> Any:
        size = _USED_WORDS * _BITS  # the few bytes past the last point are the grid's own
        row = ir.VectorType(ir.IntType(8), size)
        given = builder.load(address(builder, colours, row, WORD(0)), align=1)
        wanted = _splat(builder, builder.trunc(colour, row.element), size)
        same = builder.icmp_unsigned("==", given, wanted)
        words = builder.bitcast(same, ir.VectorType(WORD, _USED_WORDS))
        return shuffle(builder, words, words.type(None), range(WORDS))

    return _SET, emit


def load(_table: Any, _index: Any) -> Instruction:
    return loading(_SET)


def store(_table: Any, _index: Any, _points: Any) -> Instruction:
    return storing(_SET)


def lay_planes(_table: Any, _start: Any, _planes: Any) -> Instruction:
    def emit(builder: Any, table: Any, start: Any, planes: Any) -> None:
        for number, plane in enumerate(cgutils.unpack_tuple(builder, planes)):
            for word in range(_USED_WORDS):
                place = builder.gep(table, [builder.add(start, WORD(word * PLANES + number))])
                builder.store(builder.extract_element(plane, LANE(word)), place)

    return types.none, emit


def planes_at(_table: Any, _point: Any) -> Instruction:
    def emit(builder: Any, table: Any, point: Any) -> Any:
        place = address(builder, table, ir.VectorType(WORD, PLANES), _word(builder, point))
        words = builder.load(place, align=8)
        return _flags(builder, builder.and_(words, _bit(builder, point, PLANES)))

    return types.int64, emit
