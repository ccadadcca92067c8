"""The code behind `callbacks`. Each is a numba intrinsic, which types a call and emits it."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic

WORD = ir.IntType(64)


def type_of(definition: Callable[..., Any]) -> Any:
    made = intrinsic(definition)
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(made)


def _widened(arguments: Any) -> Any:
    """So that a constant or a narrow integer among the arguments makes no other signature."""
    plain = [types.int64 if isinstance(kind, types.Integer) else kind for kind in arguments]
    return types.BaseTuple.from_types(plain)


def address_of(typing: Any, function: Any, arguments: Any) -> Any:
    kinds = _widened(arguments)
    wanted = typing.resolve_function_type(function, tuple(kinds), {})
    if wanted.return_type != types.int64:
        raise TypeError(f"{function} gives {wanted.return_type}, not int64")
    compiled = function.dispatcher.overloads[wanted.args]

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        context.add_linking_libs([compiled.library])
        return builder.ptrtoint(context.declare_function(builder.module, compiled.fndesc), WORD)

    return types.int64(function, kinds), emit


def call_kernel(typing: Any, address: Any, arguments: Any) -> Any:
    kinds = _widened(arguments)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention, given = context.call_conv, cgutils.unpack_tuple(builder, values[1])
        kind = convention.get_function_type(types.int64, tuple(kinds)).as_pointer()
        callee = builder.inttoptr(values[0], kind)
        status, result = convention.call_function(builder, callee, types.int64, tuple(kinds), given)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, kinds), emit


def call_back(typing: Any, address: Any, struct: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        target, pointer = values
        kind = ir.FunctionType(WORD, [pointer.type]).as_pointer()
        return builder.call(builder.inttoptr(target, kind), [pointer])

    return types.int64(types.int64, struct), emit
