"""The positions that quantization is fitted and checked on, and how its error is measured."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from moyo.arrays import read_arrays, write_arrays
from moyo_helpers.go.network.contract import SPATIAL_FEATURES, Outputs
from moyo_helpers.go.network.layers import Floats

POSITIONS_FILE = Path(__file__).with_name("calibration.npz")
STONE_PLANES = slice(1, 3)
BOARD_CLASSES = (9 * 9, 15 * 15)  # the largest small and middling boards
SETTLED_WEIGHT = 0.1  # of a position whose winner is certain, against 1 more for an even one

Features = tuple[Floats, Floats]  # `spatial` and `globals`, as a batch of one


class Error(NamedTuple):
    """How far one network's answers are from another's."""

    policy: float  # Kullback-Leibler divergence, over the empty points and passing
    win_rate: float
    lead: float
    ownership: float

    def __str__(self) -> str:
        return (
            f"policy KL {self.policy:.4f}, win rate {self.win_rate:.4f}, "
            f"lead {self.lead:.2f}, ownership {self.ownership:.4f}"
        )


def error_between(exact: Outputs, rough: Outputs, position: Features) -> Error:
    """The error on one position."""
    is_open = np.append(~position[0][0, STONE_PLANES].any(axis=0), True)
    policy, rough_policy = (_log_softmax(each.policy[0, is_open]) for each in (exact, rough))
    win, loss, _ = np.exp(_log_softmax(exact.value[0])) - np.exp(_log_softmax(rough.value[0]))
    return Error(
        float(np.exp(policy) @ (policy - rough_policy)),
        float(abs(win - loss) / 2),
        float(abs(exact.score[0, 0] - rough.score[0, 0])),
        float(np.abs(exact.ownership - rough.ownership).mean()),
    )


def worst_error(
    exact: Sequence[Outputs], rough: Sequence[Outputs], positions: Sequence[Features]
) -> Error:
    """The mean errors, each on the class of board where it is largest.

    Close games count most: a settled one hides errors in the win rate and inflates the lead's.
    """
    errors = np.array(list(map(error_between, exact, rough, positions)))
    win_rates = np.array([np.exp(_log_softmax(each.value[0]))[0] for each in exact])
    weights = SETTLED_WEIGHT + 4 * win_rates * (1 - win_rates)
    classes = np.searchsorted(BOARD_CLASSES, [each.ownership.size for each in exact])
    members = [classes == each for each in np.unique(classes)]
    return Error(*np.max([np.average(errors[it], 0, weights[it]) for it in members], axis=0))


def save_positions(path: Path, positions: Sequence[Features]) -> None:
    """Spatial features are all 0 or 1, so they are kept as bits."""
    arrays = {
        "sizes": [spatial.shape[2:] for spatial, _ in positions],
        "spatial": np.packbits(np.concatenate([spatial.ravel() > 0 for spatial, _ in positions])),
        "globals": [global_features for _, global_features in positions],
    }
    write_arrays(path, arrays)


def load_positions(path: Path = POSITIONS_FILE) -> list[Features]:
    saved = read_arrays(path, "a file of positions")
    sizes, bits, global_features = saved["sizes"], saved["spatial"], saved["globals"]
    ends = np.cumsum(SPATIAL_FEATURES * sizes.prod(axis=1))
    planes = np.split(np.unpackbits(bits).astype(np.float32), ends)[:-1]
    return [
        (spatial.reshape(1, SPATIAL_FEATURES, *size), rest)
        for spatial, size, rest in zip(planes, sizes, global_features, strict=True)
    ]


def _log_softmax(logits: Floats) -> Floats:
    normalised: Floats = logits - np.logaddexp.reduce(logits)
    return normalised
