"""What the primitive of `shapes` compiles to, in the form that `lowering` describes."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from moyo.games.othello.bitboards import SQUARES
from moyo.kernels.lowering import LANE, Constant, Instruction, shuffle
from moyo_helpers.othello.patterns.shapes import PATTERNS, STATES, TRAITS

_BYTES = ir.VectorType(ir.IntType(8), SQUARES)


def rows_read(_one: Any, _other: Any, pictures: Constant) -> Instruction:
    """The board becomes a byte for each square, and each pattern has a lane. One shuffle then
    fetches a digit for every pattern. A shape with too few squares takes a zero from beyond."""
    patterns, states = PATTERNS[str(pictures)], STATES[str(pictures)]
    digits = max(len(pattern.squares) for pattern in patterns)
    squares = [pattern.squares + (SQUARES,) * digits for pattern in patterns]
    in_byte = max(many for many in range(8) if states**many <= 2**8)
    byte, half, whole = (ir.VectorType(ir.IntType(bits), len(patterns)) for bits in (8, 16, 32))

    def emit(builder: Any, one: Any, other: Any, _pictures: Any) -> Any:
        def on(word: Any, digit: int) -> Any:
            is_set = builder.bitcast(word, ir.VectorType(ir.IntType(1), SQUARES))
            return builder.select(is_set, _BYTES(digit), _BYTES(None))

        def append(number: Any, base: int, digit: Any) -> Any:
            return builder.add(builder.mul(number, number.type(base)), digit)

        board, number = builder.or_(on(one, 1), on(other, 2)), half(None)
        for lowest in reversed(range(0, digits, in_byte)):
            part = byte(None)
            for digit in reversed(range(lowest, lowest + in_byte)):
                wanted = [each[digit] for each in squares]
                part = append(part, states, shuffle(builder, board, _BYTES(None), wanted))
            number = append(number, states**in_byte, builder.zext(part, half))
        rows = builder.add(builder.zext(number, whole), whole([each.first for each in patterns]))
        room = cgutils.alloca_once(builder, whole)
        builder.store(builder.mul(rows, whole(TRAITS)), room)
        return builder.bitcast(room, LANE.as_pointer())

    return types.CPointer(types.uint32), emit
