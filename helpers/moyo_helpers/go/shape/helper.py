"""The helper type `patterns`. Importing it loads no weights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from moyo import helper_type
from moyo.games.go import Leaves


@helper_type(game="go")
@dataclass(frozen=True)
class Patterns:
    """How likely a professional is to play each move, for any module on any thread."""

    fill_policies: Callable[[Leaves], None]
    keenness: NDArray[np.uint8]  # on each 3x3 shape, as the playouts look it up
