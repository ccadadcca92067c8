"""An evaluator as an alpha-beta search takes it, whatever the game."""

import ctypes
import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.kernels import Kernel, allocate, dtype_of, kernel
from moyo.kernels.callbacks import call_back
from moyo.kernels.primitives import portable

MOST_VALUE = 20_000  # an evaluation stays within this, on either side of zero


class Stateless:
    unused: int


@kernel(inline=True)
def _refresh_nothing(weights: Any, position: Any, state: Any) -> None:
    pass


@kernel(inline=True)
def _update_nothing(
    weights: Any, before: Any, move: int, after: Any, old_state: Any, new_state: Any
) -> None:
    pass


class Evaluation(NamedTuple):
    """Values are whole numbers for the side to move, and positions are the game's own struct.

    The three functions are kernels, which several threads call at once.
    """

    evaluate: Callable[..., int]  # (weights, position, state)
    weights: Any = 0  # whatever the kernels need; structs, or a tuple of them, are the quickest
    state: type = Stateless  # a struct of what is worked out move by move, one for each ply
    refresh: Callable[..., None] = _refresh_nothing  # (weights, position, state): from scratch
    update: Callable[..., None] = _update_nothing  # (weights, before, move, after, old, new)
    name: str = ""  # differs whenever the values do: a search keeps its table while it stays
    probcut: NDArray[np.float32] | None = None  # how its shallow searches predict its deep ones
    check: Callable[[], None] = lambda: None  # raises whatever has gone wrong in it

    def value(self, position: Any) -> int:
        """Of one position, from scratch."""
        state: Any = allocate(self.state)
        self.refresh(self.weights, position, state)
        value = self.evaluate(self.weights, position, state)
        self.check()
        return value


class _Caller:
    address: int


@kernel(inline=True)
def _ask_python(caller: _Caller, position: Any, state: Any) -> int:
    return call_back(caller.address, position)


def in_python(function: Callable[[Any], float], position: type) -> Evaluation:
    """For a plain function of a position, which is a struct of this class. It is far slower."""
    layout, errors = dtype_of(position), list[BaseException]()
    memory: Any = ctypes.c_char * layout.itemsize

    def answer(address: int) -> int:
        if not errors:
            try:
                struct = np.frombuffer(memory.from_address(address), layout).copy()
                value = round(function(struct.view(np.recarray)[0]))
                return max(-MOST_VALUE, min(value, MOST_VALUE))
            except BaseException as error:  # it cannot pass through compiled code
                errors.append(error)
        return 0

    callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(answer)

    def check(kept_alive: Any = callback) -> None:
        if errors:
            raise errors.pop()

    caller = allocate(_Caller)
    caller.address = ctypes.cast(callback, ctypes.c_void_p).value or 0
    return Evaluation(_ask_python, caller, name=function.__qualname__, check=check)


class Lens(NamedTuple):
    """How one game shows a position to an author's function, and reads the lead that it gives."""

    position: type  # the search's struct
    arguments: Callable[[Any], tuple[Any, ...]]  # from one of those; it must be `portable`
    unit: int  # the value of a lead of 1
    most: int = MOST_VALUE

    def evaluation(self, lead: Callable[..., float], numbers: tuple[float, ...]) -> Evaluation:
        """A kernel is compiled into the search, and a plain function is called back."""
        name = f"{lead.__module__}.{lead.__qualname__}{numbers}"
        if isinstance(lead, Kernel):
            return Evaluation(_compiled(self, lead), numbers, name=name)

        def evaluate(position: Any) -> int:
            shown = (int(x) if isinstance(x, np.integer) else x for x in self.arguments(position))
            if math.isnan(value := lead(*shown, *numbers)):
                raise ValueError("the lead is not a number")
            return _in_units(value, self.unit, self.most)

        return in_python(evaluate, self.position)._replace(name=name)


@functools.cache
def _compiled(lens: Lens, lead: Callable[..., float]) -> Callable[..., int]:
    _, arguments, unit, most = lens

    @kernel(inline=True)
    def evaluate(numbers: tuple[float, ...], position: Any, state: Any) -> int:
        return _in_units(lead(*arguments(position), *numbers), unit, most)

    return evaluate


@portable
def _in_units(lead: float, unit: int, most: int) -> int:
    return round(max(-most, min(most, float(lead) * unit)))
