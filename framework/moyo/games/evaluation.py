"""An evaluator as an alpha-beta search takes it, whatever the game."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.kernels import kernel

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
