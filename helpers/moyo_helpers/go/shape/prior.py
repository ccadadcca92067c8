"""The learned weights, their file, and the softmax that makes a policy of them."""

import math
import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.arrays import read_arrays, write_arrays
from moyo.errors import MoyoError
from moyo.games.go.grid import is_suicide
from moyo.games.go.leaf import Leaf, Leaves
from moyo.games.go.points import NOWHERE, PASS, POINTS
from moyo.kernels import dtype_of, kernel
from moyo_helpers.go.playouts.shapes import CODES, TABLES
from moyo_helpers.go.shape.features import PLAIN, Features, describe, survey

BUNDLED = Path(__file__).with_name("patterns.npz")
UNIT = 1 / 32  # of a stored weight, which is a byte
FULLEST = 0.5  # the share of a table's slots that may be taken

# Records do not show passes or suicide, so these are set beside a featureless move's weight of 1.
_PASS, _SECOND_PASS, _SUICIDE = 0.05, 1.0, 1e-4


class Model(NamedTuple):
    weights: NDArray[np.int8]  # the plain ones, then one for each slot of the table
    checks: NDArray[np.uint16]  # the table of diamonds
    keenness: NDArray[np.uint8]  # for the playouts: by table and 3x3 shape

    @classmethod
    def load(cls, path: Path) -> "Model":
        stored = read_arrays(path, "a file of patterns")
        model = cls(*(stored.get(name, np.zeros(0)) for name in cls._fields))
        if not model._is_sound():
            raise MoyoError(f"{path} is for other features; rebuild it with `moyo train shape`")
        return model

    def save(self, path: Path) -> None:
        write_arrays(path, self._asdict())

    def _is_sound(self) -> bool:
        slots = self.checks.size
        return (
            [array.dtype for array in self] == [np.int8, np.uint16, np.uint8]
            and [array.shape for array in self] == [(PLAIN + slots,), (slots,), (TABLES, CODES)]
            and slots.bit_count() == 1
            and int(np.count_nonzero(self.checks)) <= FULLEST * slots
        )


class Prior(threading.local):
    """Call it with leaves, from any thread, to fill in their policies."""

    def __init__(self, model: Model) -> None:
        self._arguments = (np.zeros(1, dtype_of(Features)), model.weights, model.checks)

    def __call__(self, leaves: Leaves) -> None:
        _fill_policies(np.asarray(leaves), *self._arguments)


@kernel
def _fill_policies(
    leaves: NDArray[np.void],
    features: NDArray[np.void],
    weights: NDArray[np.int8],
    checks: NDArray[np.uint16],
) -> None:
    for index in range(len(leaves)):
        if not leaves[index].skips_policy:
            _fill_policy(leaves[index], features[0], weights, checks)


@kernel
def _fill_policy(
    leaf: Leaf, features: Features, weights: NDArray[np.int8], checks: NDArray[np.uint16]
) -> None:
    survey(features, leaf.grid, leaf.recent)
    total = leaf.policy[PASS] = _SECOND_PASS if leaf.passes else _PASS
    for point in range(NOWHERE, POINTS):
        leaf.policy[point] = 0.0
        if leaf.legal[point]:
            describe(features, leaf.grid, point, checks)
            strength = 0
            for feature in range(features.count):
                strength += weights[np.uint32(features.index[feature])]
            leaf.policy[point] = math.exp(strength * UNIT)
            if leaf.suicide and is_suicide(leaf.grid, point, leaf.grid.to_move):
                leaf.policy[point] = _SUICIDE
            total += leaf.policy[point]
    for point in range(POINTS):
        leaf.policy[point] /= total
