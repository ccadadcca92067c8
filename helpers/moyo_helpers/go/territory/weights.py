"""The weights of `strength` and `trials`, which `moyo train safety` fits."""

import functools
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

BUNDLED = Path(__file__).with_name("weights.json")


@functools.cache
def weights_of(table: str, features: tuple[str, ...]) -> NDArray[np.float32]:
    """In log odds, by feature."""
    weights = json.loads(BUNDLED.read_bytes())[table]
    return np.array([weights[feature] for feature in features], np.float32)
