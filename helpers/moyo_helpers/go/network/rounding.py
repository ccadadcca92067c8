"""Choose what each byte stands for, in activations and in weights."""

from typing import NamedTuple

import numpy as np

from moyo_helpers.go.network.layers import Floats
from moyo_helpers.go.network.surgery import Layer

TOP = 255
EQUALISING = 0.5  # how much of the channels' imbalance moves from the activations to the weights
QUIETEST = 0.04  # a channel is given at least this share of the widest channel's range
TINY = 1e-12


class Range(NamedTuple):
    """What a tensor held on the calibration positions, by channel."""

    low: Floats
    high: Floats


class Scale(NamedTuple):
    """How bytes stand for a tensor: `(byte - zero) * step`, with a step for each channel."""

    step: Floats
    zero: int


def fitted(seen: Range, proportions: Floats) -> Scale:
    """The finest scale that covers what was seen and has steps in these proportions."""
    low = min(float((seen.low / proportions).min()), 0)
    high = max(float((seen.high / proportions).max()), 0)
    step = max(high - low, TINY) / TOP
    return Scale(proportions * np.float32(step), round(-low / step))


def _floored(sizes: Floats) -> Floats:
    """A channel that was quiet on the calibration positions may not always be."""
    floored: Floats = np.maximum(sizes, QUIETEST * sizes.max() + TINY)
    return floored


def input_scale(seen: Range, readers: list[Layer]) -> Scale:
    if readers[0].input == "spatial":  # only ever 0 or 1
        return Scale(np.full_like(seen.high, 1 / TOP), 0)
    pull = _floored(np.max([np.abs(each.weight).max(axis=(0, 2, 3)) for each in readers], axis=0))
    extent = _floored(np.maximum(seen.high, -seen.low))
    return fitted(seen, extent**EQUALISING / pull ** (1 - EQUALISING))


def output_scale(seen: Range, layer: Layer) -> Scale:
    low = np.zeros_like(seen.low) if layer.only_rectified else seen.low
    return fitted(Range(low, seen.high), _floored(np.maximum(seen.high, -low)))


def rounded_filters(exact: Floats, limit: int) -> Floats:
    """Round so that each filter keeps its sum, since neighbouring points hold similar values."""
    taps = exact.reshape(*exact.shape[:2], -1)
    rounded = np.rint(taps)
    error = taps - rounded
    owed = np.rint(error.sum(axis=2, keepdims=True))
    nearest_to_turning = (-error * np.sign(owed)).argsort(axis=2).argsort(axis=2)
    rounded += np.sign(owed) * (nearest_to_turning < np.abs(owed))
    return np.asarray(rounded.clip(-limit, limit)).reshape(exact.shape)
