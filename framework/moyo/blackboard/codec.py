"""Results as msgpack. The bytes hold data only; the annotations say what to rebuild from them."""

import dataclasses
import enum
import functools
from collections.abc import Mapping
from typing import Any

import msgpack
import numpy as np

SERIALIZABLE = (
    "None, bool, int, float, str, bytes, enums, tuples, named tuples, dataclasses, frozensets, "
    "dicts and numpy arrays of numbers"
)
_ARRAY = 1  # msgpack's extension code


def pack(value: object) -> bytes:
    """Raises TypeError, naming the type, for anything that is not plain data."""
    try:
        packed: bytes = msgpack.packb(value, default=_plain)
    except (ValueError, OverflowError) as error:
        raise TypeError(str(error)) from error
    return packed


def unpack(packed: bytes, annotation: Any = Any) -> Any:
    """Raises ValueError if the bytes are damaged or do not fit the annotation."""
    try:
        plain = msgpack.unpackb(packed, use_list=False, strict_map_key=False, ext_hook=_array)
    except TypeError as error:
        raise ValueError(str(error)) from error
    return plain if annotation is Any else _adapter(annotation).validate_python((plain,))[0]


def _plain(value: Any) -> Any:
    if isinstance(value, frozenset | set):
        return sorted(value)
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return msgpack.ExtType(
            _ARRAY, msgpack.packb((value.dtype.str, value.shape, value.tobytes()))
        )
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {name: getattr(value, name) for name in _field_names(type(value))}
    if isinstance(value, np.number | np.bool_):
        return value.item()
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a value of type {type(value).__name__}")


def _array(_code: int, packed: bytes) -> Any:
    dtype, shape, content = msgpack.unpackb(packed)
    return np.frombuffer(content, dtype).reshape(shape).copy()


@functools.cache
def _field_names(cls: Any) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(cls))


@functools.cache
def _adapter(annotation: Any) -> Any:
    from pydantic import ConfigDict, TypeAdapter

    # Pydantic takes a configuration for a container, but not for a dataclass itself.
    return TypeAdapter(tuple[annotation], config=ConfigDict(arbitrary_types_allowed=True))
