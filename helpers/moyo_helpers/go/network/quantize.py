"""Rewrite an fp32 ONNX graph so that its wide convolutions run in 8 bits.

Activations are unsigned bytes, and weights are signed bytes with a scale for each output channel.
The residual trunk stays in fp32, so that rounding does not pile up along it. Around a convolution:

- A ReLU before it is free, since rounding to an unsigned byte does the same.
- Each channel, in and out, has its own step. The weights absorb the differences.
- If it alone feeds the next convolution, it writes that one's bytes directly.
- A trunk is held in the units that its readers' bytes have, so they need not rescale it.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

import numpy as np
import onnx

from moyo_helpers.go.network.graph import BOARD_AXES, Nodes
from moyo_helpers.go.network.layers import Floats
from moyo_helpers.go.network.rounding import (
    TINY,
    Range,
    Scale,
    fitted,
    input_scale,
    output_scale,
    rounded_filters,
)
from moyo_helpers.go.network.surgery import Layer, attributes_of, find_layers, find_trunks, rebuilt

CHANNEL_MULTIPLE = 4  # onnxruntime's fast kernel takes input channels four at a time
CHANNELS_LAST, CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)
BOARD_MEAN = {"axes": [*BOARD_AXES], "keepdims": 0}
MAX_BIAS = 2**30  # it is added in 32 bits


def quantize(
    model: onnx.ModelProto, ranges: Mapping[str, Range], chosen: Collection[str], max_weight: int
) -> onnx.ModelProto:
    """The model with the chosen layers in 8 bits, their weights no larger than `max_weight`."""
    layers = find_layers(model)
    out = _Rewriter([layers[name] for name in chosen], ranges, max_weight)
    for trunk in find_trunks(model, layers):
        out.share_units(trunk)
    for node in model.graph.node:
        name = node.output[0]
        if name in chosen:
            out.in_bytes(layers[name])
        elif name in layers and layers[name].is_pointwise:
            out.as_matmul(layers[name])
        elif name in out.units:
            units = out.units[name]
            held = out.op(
                node.op_type, *(out.times(each, np.reciprocal(units)) for each in node.input)
            )
            out.hold(name, held, units)
        else:
            out.steadily(node)
    return rebuilt(model, out.nodes, out.constants, list(model.graph.output))


class _Rewriter(Nodes):
    """The new graph. It also makes the old fp32 tensors; those that nothing reads are dropped."""

    def __init__(self, chosen: list[Layer], ranges: Mapping[str, Range], max_weight: int) -> None:
        super().__init__("int8_")
        self.chosen, self.ranges, self.max_weight = chosen, ranges, max_weight
        readers = defaultdict(list)
        for layer in chosen:
            readers[layer.input].append(layer)
        self.scales = {name: input_scale(ranges[name], readers[name]) for name in readers}
        self.fed_by = {
            layer.source: layer
            for layer in chosen
            if layer.sole_reader and not len(layer.gain) % CHANNEL_MULTIPLE
        }
        # All by the name of an old tensor.
        self.as_bytes: dict[str, str] = {}
        self.units: dict[str, Floats] = {}  # by channel, for the tensors of a trunk
        self.held: dict[str, tuple[str, Floats]] = {}  # a new tensor, and its units

    def share_units(self, trunk: set[str]) -> None:
        """Give the layers that read this trunk as it is one compromise between their scales."""
        inputs = [it.input for it in self.chosen if it.source in trunk and (it.gain == 1).all()]
        if inputs:
            units = np.exp(np.mean([np.log(self.scales[name].step) for name in inputs], axis=0))
            self.units.update((name, units) for name in trunk)
            self.scales |= {name: fitted(self.ranges[name], units) for name in inputs}

    def hold(self, name: str, held: str, units: Floats) -> None:
        self.held[name] = held, units
        self.op("Mul", held, self.by_channel(units), output=name)

    def stored(self, name: str, factor: Floats) -> tuple[str, Floats]:
        """An old tensor times a factor, as a new tensor and what it must still be multiplied by."""
        held, units = self.held.get(name, (name, 1))
        return held, factor * units

    def times(self, name: str, factor: Floats) -> str:
        held, factor = self.stored(name, factor)
        return held if np.allclose(factor, 1) else self.op("Mul", held, self.by_channel(factor))

    def in_bytes(self, layer: Layer) -> None:
        if layer.input not in self.as_bytes:
            self.as_bytes[layer.input] = self._input_bytes(layer)
        if reader := self.fed_by.get(layer.output):
            weight, bias = layer.weight * reader.gain[:, None, None, None], layer.bias * reader.gain
            layer = layer._replace(weight=weight, bias=bias)
            self.as_bytes[reader.input] = self._conv(layer, self.scales[reader.input])
        else:
            target = output_scale(self.ranges[layer.output], layer)
            one, zero = self.constant(1), self.constant(target.zero, np.uint8)
            steps = self.op("DequantizeLinear", self._conv(layer, target), one, zero)
            self.hold(layer.output, steps, target.step)

    def as_matmul(self, layer: Layer) -> None:
        """An fp32 1x1 convolution with channels last, as its neighbours have them."""
        x, units = self.stored(layer.input, np.ones_like(layer.gain))
        x = self.op("Transpose", x, perm=CHANNELS_LAST)
        x = self.op("MatMul", x, self.constant((layer.weight[:, :, 0, 0] * units).T))
        x = self.op("Transpose", x, perm=CHANNELS_FIRST)
        self.op("Add", x, self.by_channel(layer.bias), output=layer.output)

    def steadily(self, node: onnx.NodeProto) -> None:
        """Any other node, in a form that does not round by a position's place in its batch."""
        if node.op_type == "ReduceMean" and attributes_of(node) == BOARD_MEAN:
            self.op("Flatten", self.op("GlobalAveragePool", *node.input), output=node.output[0])
        elif node.op_type == "Softplus":  # in double precision, which hides the last bit
            x = self.op("Cast", *node.input, to=onnx.TensorProto.DOUBLE)
            x = self.op("Exp", self.op("Neg", self.op("Abs", x)))
            x = self.op("Log", self.op("Add", x, self.constant(1, np.float64)))
            x = self.op("Cast", x, to=onnx.TensorProto.FLOAT)
            self.op("Add", self.op("Relu", *node.input), x, output=node.output[0])
        else:
            self.nodes.append(node)

    def _input_bytes(self, layer: Layer) -> str:
        step, zero = self.scales[layer.input]
        x, factor = self.stored(layer.source, layer.gain / step)
        if factor[0] > 0 and np.allclose(factor, factor[0]):
            divisor = 1 / factor[0]
        else:
            x, divisor = self.op("Mul", x, self.by_channel(factor)), 1
        x = self.op("QuantizeLinear", x, self.constant(divisor), self.constant(zero, np.uint8))
        if spare := -len(step) % CHANNEL_MULTIPLE:
            x = self.op("Pad", x, self.constant([0, 0, 0, 0, 0, spare, 0, 0], np.int64))
        return x

    def _conv(self, layer: Layer, target: Scale) -> str:
        """The convolution from its input's bytes to bytes on the target scale."""
        step, zero = self.scales[layer.input]
        exact = layer.weight * step[:, None, None] / target.step[:, None, None, None]
        bias = layer.bias / target.step
        weight_step = np.abs(exact).max(axis=(1, 2, 3)) / self.max_weight
        weight_step = np.maximum(weight_step, np.abs(bias) / MAX_BIAS + TINY)
        weight = rounded_filters(exact / weight_step[:, None, None, None], self.max_weight)
        weight = np.pad(weight, [(0, 0), (0, -len(step) % CHANNEL_MULTIPLE), (0, 0), (0, 0)])
        one = self.constant(1)
        return self.op(
            "QLinearConv",
            *(self.as_bytes[layer.input], one, self.constant(zero, np.uint8)),
            *(
                self.constant(weight, np.int8),
                self.constant(weight_step),
                self.constant(0, np.int8),
            ),
            *(one, self.constant(target.zero, np.uint8)),
            self.constant(np.rint(bias / weight_step), np.int32),
            **attributes_of(layer.node),
        )
