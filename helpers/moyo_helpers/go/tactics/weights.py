"""A guide's weights: in a file, and in the struct that kernels read."""

import functools
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.arrays import read_arrays, write_arrays
from moyo_helpers.go.tactics.features import shape_classes

_DIVE = 0.95


class Weights(NamedTuple):
    rows: NDArray[np.float16]
    stamp: int

    @staticmethod
    def rounded(rows: NDArray[Any]) -> "Weights":
        rows = rows.astype(np.float16)
        return Weights(rows, 1 + zlib.crc32(rows.tobytes()))

    def save(self, path: Path) -> None:
        write_arrays(path, {"rows": self.rows})

    def install(self, guide: Any, haste: float) -> None:
        if guide["stamp"] != self.stamp:
            guide["weights"], guide["stamp"] = self.rows, self.stamp
            guide["shapes"] = shape_classes()
        guide["haste"], guide["dive"] = haste, _DIVE


@functools.cache
def load_weights(path: Path) -> Weights:
    return Weights.rounded(read_arrays(path, "a reading guide")["rows"])
