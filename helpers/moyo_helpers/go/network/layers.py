"""A convolutional Go network in KataGo's shape, described by its numpy weights."""

from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Activation = Literal["identity", "relu", "mish", "silu"]


class Conv(NamedTuple):
    """A convolution that keeps the size of the board."""

    weight: Floats  # [out, in, rows, columns]
    bias: Floats | None = None
    dilation: tuple[int, int] = (1, 1)


class Dense(NamedTuple):
    """`activation(x @ weight + bias)`."""

    weight: Floats  # [in, out]
    bias: Floats | None = None
    activation: Activation = "identity"


class Norm(NamedTuple):
    """`activation(x * scale + bias)` by channel: a batch norm with its statistics folded in."""

    scale: Floats
    bias: Floats
    activation: Activation = "relu"


class Pooling(NamedTuple):
    """Whole-board context, as a bias by channel: `dense(pool(norm(conv(x))))`.

    With `size = (sqrt(H * W) - 14) / 10`, pooling joins `mean`, `mean * size` and `max`.
    """

    conv: Conv
    norm: Norm
    dense: Dense


class Block(NamedTuple):
    """`x + conv2(norm2(conv1(y) + pooling(y)))`, where `y = norm1(x)`."""

    norm1: Norm
    conv1: Conv
    norm2: Norm
    conv2: Conv
    pooling: Pooling | None = None


class Bottleneck(NamedTuple):
    """`x + conv2(norm2(blocks(conv1(norm1(x)))))`: a narrower trunk nested in a block."""

    norm1: Norm
    conv1: Conv
    blocks: tuple[Block | Bottleneck, ...]
    norm2: Norm
    conv2: Conv


class PolicyHead(NamedTuple):
    """Points are `conv2(norm(conv1(x) + pooling(x)))`; `passing` reads the same pooled values."""

    conv1: Conv
    pooling: Pooling
    norm: Norm
    conv2: Conv  # to one channel
    passing: tuple[Dense, ...]  # ends in one channel


class ValueHead(NamedTuple):
    """With `y = norm(conv(x))`, ownership is `tanh(ownership(y))`, and the rest read `hidden`.

    `hidden` takes y's `mean`, `mean * size` and `mean * (size ** 2 - 0.1)`.
    """

    conv: Conv
    norm: Norm
    hidden: Dense
    value: Dense  # win, loss, no result
    score: Dense  # lead, mean, and the standard deviation before its softplus
    ownership: Conv
    score_units: tuple[float, float, float] = (20.0, 20.0, 20.0)  # points in a unit of `score`


class Architecture(NamedTuple):
    """Both heads read `norm(blocks(spatial(spatial features) + globals(global features)))`."""

    spatial: Conv
    globals: Dense
    blocks: tuple[Block | Bottleneck, ...]
    norm: Norm
    policy: PolicyHead
    value: ValueHead
