"""A guide's weights: in a file, and in the struct that kernels read."""

import functools
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.arrays import write_arrays
from moyo_helpers.go.tactics.features import shape_classes
from moyo_helpers.go.tactics.guide import UNIT

_DIVE = 0.8


class Weights(NamedTuple):
    rows: NDArray[np.int8]
    outputs: NDArray[np.int8]
    stamp: int

    @staticmethod
    def rounded(rows: NDArray[Any], outputs: NDArray[Any], unit: float = UNIT) -> "Weights":
        rows, outputs = (
            np.rint(part / unit).clip(-127, 127).astype(np.int8) for part in (rows, outputs)
        )
        return Weights(rows, outputs, 1 + zlib.crc32(rows.tobytes() + outputs.tobytes()))

    def save(self, path: Path) -> None:
        write_arrays(path, {"rows": self.rows, "outputs": self.outputs})

    def install(self, guide: Any, haste: float) -> None:
        if guide["stamp"] != self.stamp:
            guide["rows"], guide["outputs"] = self.rows, self.outputs
            guide["shapes"], guide["stamp"] = shape_classes(), self.stamp
        guide["haste"], guide["dive"] = haste, _DIVE


@functools.cache
def load_weights(path: Path) -> Weights:
    with np.load(path) as stored:
        return Weights.rounded(stored["rows"], stored["outputs"], unit=1)
