"""Elements of integer arrays that threads share, for kernels alone.

The compiler may keep a plain element in a register, and the processor may reorder plain accesses.
What a thread wrote before `write` is seen by one that has `read` the result.
"""

from typing import Any

from numpy.typing import NDArray

from moyo.kernels.primitives import primitive


@primitive
def read(array: NDArray[Any], index: int) -> int:
    raise NotImplementedError


@primitive
def write(array: NDArray[Any], index: int, value: int) -> None:
    raise NotImplementedError
