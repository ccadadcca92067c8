"""Teaches numba the primitives, and vectors as a type of value. Importing this imports numba.

An instruction is a function that takes the types of its primitive's arguments, and returns the type
of the result and a function that emits the code.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

Emit = Callable[..., Any]  # takes a builder and the values; an array comes as its address
Instruction = tuple[Any, Emit]

WORD, LANE = ir.IntType(64), ir.IntType(32)


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, element: Any, count: int) -> None:
        super().__init__(name)
        self.llvm = ir.VectorType(element, count)


@register_model(VectorType)
class VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.llvm)


class Constant(int):
    """An instruction's parameter that is annotated so is given the value, not the type."""


def type_of(instruction: Callable[..., Instruction]) -> Any:
    """The type by which numba knows a primitive. Integers reach it as int64."""
    hints = [hint for name, hint in instruction.__annotations__.items() if name != "return"]
    constants = {place for place, hint in enumerate(hints) if hint is Constant}

    def apply(kinds: Any) -> Instruction:
        return instruction(*(k.literal_value if i in constants else k for i, k in enumerate(kinds)))

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = instruction
        prefer_literal = bool(constants)

        def generic(self, given: Any, _keywords: Any) -> Any:
            wanted = [
                types.int64 if isinstance(kind, types.Integer) and place not in constants else kind
                for place, kind in enumerate(given)
            ]
            return apply(wanted)[0](*wanted)

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        values = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, given, strict=True)
        ]
        made = apply(signature.args)[1](builder, *values)
        return context.get_dummy_value() if signature.return_type == types.none else made

    lower_builtin(instruction, types.VarArg(types.Any))(generate)
    cpu_target.target_context.refresh()
    return types.Function(Template)


def define(operations: list[Any], result: Any, operands: tuple[Any, ...], emit: Emit) -> None:
    """Give operators a meaning for one type of vector."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, _keywords: Any) -> Any:
            return result(*operands) if given and given[0] == operands[0] else None

    for operation in operations:
        infer_global(operation)(Template)
        lower_builtin(operation, *operands)(lambda _c, builder, _s, values: emit(builder, *values))


def address(builder: Any, array: Any, vector: Any, index: Any) -> Any:
    """In an array that is taken as a table of such vectors."""
    return builder.gep(builder.bitcast(array, vector.as_pointer()), [index])


def loading(vector: VectorType) -> Instruction:
    return vector, lambda builder, array, index: builder.load(
        address(builder, array, vector.llvm, index), align=4
    )


def storing(vector: VectorType) -> Instruction:
    return types.none, lambda builder, array, index, value: builder.store(
        value, address(builder, array, vector.llvm, index), align=4
    )


def shuffle(builder: Any, one: Any, other: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(LANE, len(lanes))(list(lanes)))


def splat(builder: Any, value: Any, count: int) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, count)(None), value, LANE(0))
    return shuffle(builder, vector, vector, [0] * count)


def fold(builder: Any, vector: Any, combine: Emit) -> Any:
    """By halves, so that floats are added in the same order on every processor."""
    while (count := vector.type.count) > 1:
        halves = (range(count // 2), range(count // 2, count))
        vector = combine(*(shuffle(builder, vector, vector, half) for half in halves))
    return builder.extract_element(vector, LANE(0))
