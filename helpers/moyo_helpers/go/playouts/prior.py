"""The prior: how likely a professional is to play each move, by a softmax over its features."""

import io
import math
import zipfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo.games.go.leaf import Leaf
from moyo.games.go.points import NOWHERE, PASS, POINTS
from moyo.kernels import kernel
from moyo_helpers.go.playouts.features import FEATURES, WEIGHTS, Features, find_features
from moyo_helpers.go.playouts.playout import Playout

BUNDLED = Path(__file__).with_name("prior.npz")
UNIT = 1 / 20  # of a stored weight, which is a byte

# Records do not show passes, so these are set beside a featureless move's weight of 1.
_PASS, _SECOND_PASS = 0.05, 5.0


def load_weights(path: Path) -> NDArray[np.int8]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as stored:
            weights: NDArray[np.int8] = stored["weights"]
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise MoyoError(f"cannot read the playout weights in {path}: {error}") from error
    if weights.shape != (WEIGHTS,) or weights.dtype != np.int8:
        raise MoyoError(f"{path} is for other features; rebuild it with `moyo train playouts`")
    return weights


def save_weights(path: Path, weights: NDArray[np.float32]) -> None:
    content = io.BytesIO()
    np.savez_compressed(content, weights=np.rint(weights / UNIT).clip(-127, 127).astype(np.int8))
    write_atomically(path, content.getvalue())


@kernel
def fill_policy(
    playout: Playout, leaf: Leaf, features: Features, weights: NDArray[np.int8]
) -> None:
    find_features(playout, leaf.grid, leaf.recent, features)
    total = leaf.policy[PASS] = _SECOND_PASS if leaf.passes else _PASS
    for point in range(NOWHERE, POINTS):
        leaf.policy[point] = 0.0
        if leaf.legal[point]:
            strength = 0
            for feature in range(FEATURES):
                strength += weights[features.index[feature, point]]
            leaf.policy[point] = math.exp(strength * UNIT)
            total += leaf.policy[point]
    for point in range(POINTS):
        leaf.policy[point] /= total
