"""Records of numbers and fixed arrays, which kernels pass around as one pointer.

A struct is declared as a class of annotations, so the same text serves the type checker and numpy:

    class Stack:
        height: int
        points: Annotated[NDArray[np.int16], 361]

`stacks[i] = stacks[j]` copies a whole struct, in Python and in kernels. Numba allows no
arrays of bool or of structs inside a struct.
"""

import functools
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}
_HUGE_PAGE = 2**21  # bytes


@functools.cache
def dtype_of(struct: type) -> np.dtype[Any]:
    hints = get_type_hints(struct, include_extras=True)
    return np.dtype([(name, *_layout(hint)) for name, hint in hints.items()], align=True)


def _layout(hint: Any) -> tuple[Any, ...]:
    if get_origin(hint) is Annotated:
        array, *shape = get_args(hint)
        element = get_args(array)[-1]
        return (get_args(element)[0] if get_origin(element) else element), tuple(shape)
    if hint in _SCALARS or issubclass(hint, np.generic):
        return (_SCALARS.get(hint, hint),)
    return (dtype_of(hint),)


def allocate_many(struct: type, count: int) -> np.recarray[Any, Any]:
    """An array of zeroed structs. In Python, `many.field` is that field of them all."""
    return np.zeros(count, dtype_of(struct)).view(np.recarray)


class _Record(np.record):  # type: ignore[misc]
    @property
    def data(self) -> Any:
        """Numba asks for this at every call, and numpy would describe each field for it anew."""
        return vars(self).get("memory") or super().data


@functools.cache
def _record_dtype(struct: type) -> np.dtype[Any]:
    return np.dtype((_Record, dtype_of(struct)))


def allocate(struct: type[T]) -> T:
    """One zeroed struct."""
    layout = _record_dtype(cast(type, struct))
    memory = np.zeros(layout.itemsize, np.uint8).data
    record = np.frombuffer(memory, layout)[0]
    vars(record)["memory"] = memory
    return cast(T, record)


def allocate_large(struct: type[T]) -> T:
    """One that starts a huge page, for megabytes that are read at random."""
    layout = dtype_of(cast(type, struct))
    room = np.zeros(layout.itemsize + 2 * _HUGE_PAGE, np.uint8)
    start = -room.ctypes.data % _HUGE_PAGE
    return cast(T, room[start : start + layout.itemsize].view(layout).view(np.recarray)[0])
