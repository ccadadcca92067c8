"""Rewrite an fp32 ONNX graph so that its wide convolutions run in 8 bits.

Activations are unsigned bytes, and weights are signed bytes with a scale for each output channel.
The residual trunk stays in fp32, so that rounding does not pile up along it. Around a convolution:

- A ReLU before it is free, since rounding to an unsigned byte does the same.
- Each channel, in and out, has its own step. The weights absorb the differences.
- If it alone feeds the next convolution, it writes that one's bytes directly.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
import onnx

from moyo_helpers.go.network.graph import Nodes
from moyo_helpers.go.network.layers import Floats
from moyo_helpers.go.network.surgery import Layer, attributes_of, find_layers, rebuilt

TOP = 255
CHANNEL_MULTIPLE = 4  # onnxruntime's fast kernel takes input channels four at a time
CHANNELS_LAST, CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)
EQUALISING = 0.5  # how much of the channels' imbalance moves from the activations to the weights
QUIETEST = 0.04  # a channel is given at least this share of the widest channel's range
MAX_BIAS = 2**30  # it is added in 32 bits
TINY = 1e-12


class Range(NamedTuple):
    """What a tensor held on the calibration positions, by channel."""

    low: Floats
    high: Floats


class Grid(NamedTuple):
    """How bytes stand for a tensor: `(byte - zero) * step`, with a step for each channel."""

    step: Floats
    zero: int


def quantize(
    model: onnx.ModelProto, ranges: Mapping[str, Range], chosen: Collection[str], max_weight: int
) -> onnx.ModelProto:
    """The model with the chosen layers in 8 bits, their weights no larger than `max_weight`."""
    layers = find_layers(model)
    sharing: dict[str, list[Layer]] = defaultdict(list)
    for name in chosen:
        sharing[layers[name].input].append(layers[name])
    grids = {name: _input_grid(ranges[name], readers) for name, readers in sharing.items()}
    fed_by = {
        layer.source: layer
        for layer in (layers[name] for name in chosen)
        if layer.sole_reader and not len(layer.gain) % CHANNEL_MULTIPLE
    }

    out = Nodes("int8_")
    as_bytes: dict[str, str] = {}
    for node in model.graph.node:
        layer = layers.get(node.output[0])
        if layer is None or layer.output not in chosen:
            if layer is not None and layer.is_pointwise:
                _as_matmul(out, layer)
            else:
                out.nodes.append(node)
            continue
        grid = grids[layer.input]
        if layer.input not in as_bytes:
            as_bytes[layer.input] = _to_bytes(out, layer, grid)
        x = as_bytes[layer.input]
        if reader := fed_by.get(layer.output):
            weight, bias = layer.weight * reader.gain[:, None, None, None], layer.bias * reader.gain
            layer, target = layer._replace(weight=weight, bias=bias), grids[reader.input]
            as_bytes[reader.input] = _byte_conv(out, x, layer, grid, target, max_weight)
        else:
            target = _output_grid(ranges[layer.output], layer)
            y = _byte_conv(out, x, layer, grid, target, max_weight)
            y = out.op("DequantizeLinear", y, out.constant(1), out.constant(target.zero, np.uint8))
            out.op("Mul", y, out.by_channel(target.step), output=layer.output)
    return rebuilt(model, out.nodes, out.constants, list(model.graph.output))


def _grid(seen: Range, proportions: Floats) -> Grid:
    """The finest grid that covers what was seen and has steps in these proportions."""
    low = min(float((seen.low / proportions).min()), 0)
    high = max(float((seen.high / proportions).max()), 0)
    step = max(high - low, TINY) / TOP
    return Grid(proportions * np.float32(step), round(-low / step))


def _floored(sizes: Floats) -> Floats:
    """A channel that was quiet on the calibration positions may not always be."""
    floored: Floats = np.maximum(sizes, QUIETEST * sizes.max() + TINY)
    return floored


def _input_grid(seen: Range, readers: list[Layer]) -> Grid:
    if readers[0].input == "spatial":  # only ever 0 or 1
        return Grid(np.full_like(seen.high, 1 / TOP), 0)
    pull = _floored(np.max([np.abs(each.weight).max(axis=(0, 2, 3)) for each in readers], axis=0))
    extent = _floored(np.maximum(seen.high, -seen.low))
    return _grid(seen, extent**EQUALISING / pull ** (1 - EQUALISING))


def _output_grid(seen: Range, layer: Layer) -> Grid:
    low = np.zeros_like(seen.low) if layer.only_rectified else seen.low
    return _grid(Range(low, seen.high), _floored(np.maximum(seen.high, -low)))


def _to_bytes(out: Nodes, layer: Layer, grid: Grid) -> str:
    x = out.op("Mul", layer.source, out.by_channel(layer.gain / grid.step))
    x = out.op("QuantizeLinear", x, out.constant(1), out.constant(grid.zero, np.uint8))
    if spare := -len(grid.step) % CHANNEL_MULTIPLE:
        x = out.op("Pad", x, out.constant([0, 0, 0, 0, 0, spare, 0, 0], np.int64))
    return x


def _byte_conv(out: Nodes, x: str, layer: Layer, grid: Grid, target: Grid, max_weight: int) -> str:
    """The convolution from bytes on one grid to bytes on another."""
    exact = layer.weight * grid.step[:, None, None] / target.step[:, None, None, None]
    bias = layer.bias / target.step
    scale = np.maximum(
        np.abs(exact).max(axis=(1, 2, 3)) / max_weight, np.abs(bias) / MAX_BIAS + TINY
    )
    exact = exact / scale[:, None, None, None]
    weight = _rounded(exact, max_weight)
    weight = np.pad(weight, [(0, 0), (0, -len(grid.step) % CHANNEL_MULTIPLE), (0, 0), (0, 0)])
    one = out.constant(1)
    return out.op(
        "QLinearConv",
        *(x, one, out.constant(grid.zero, np.uint8)),
        *(out.constant(weight, np.int8), out.constant(scale), out.constant(0, np.int8)),
        *(one, out.constant(target.zero, np.uint8)),
        out.constant(np.rint(bias / scale), np.int32),
        **attributes_of(layer.node),
    )


def _rounded(exact: Floats, limit: int) -> Floats:
    """Round so that each filter keeps its sum, since neighbouring points hold similar values."""
    taps = exact.reshape(*exact.shape[:2], -1)
    rounded = np.rint(taps)
    error = taps - rounded
    owed = np.rint(error.sum(axis=2, keepdims=True))
    nearest_to_turning = (-error * np.sign(owed)).argsort(axis=2).argsort(axis=2)
    rounded += np.sign(owed) * (nearest_to_turning < np.abs(owed))
    return np.asarray(rounded.clip(-limit, limit)).reshape(exact.shape)


def _as_matmul(out: Nodes, layer: Layer) -> None:
    """An fp32 1x1 convolution with channels last, like its neighbours, so no transposes remain."""
    x = out.op("Transpose", layer.input, perm=CHANNELS_LAST)
    x = out.op("MatMul", x, out.constant(layer.weight[:, :, 0, 0].T))
    x = out.op("Transpose", x, perm=CHANNELS_FIRST)
    out.op("Add", x, out.by_channel(layer.bias), output=layer.output)
