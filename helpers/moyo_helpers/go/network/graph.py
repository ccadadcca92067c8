"""Turn a `layers.Architecture` into an ONNX graph that serves every board size."""

from itertools import pairwise
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, DTypeLike
from onnx import helper, numpy_helper

from moyo_helpers.go.network.contract import INPUTS, OUTPUTS, Shapes
from moyo_helpers.go.network.layers import (
    Activation,
    Architecture,
    Block,
    Bottleneck,
    Conv,
    Dense,
    Floats,
    Norm,
    PolicyHead,
    Pooling,
    ValueHead,
)

OPSET = 17
IR_VERSION = 8
BOARD_AXES = (2, 3)
MAX_SHIFT = 16  # a larger shift would cost the trunk precision
MIDDLE_SIZE, SIZE_UNIT, MEAN_SQUARED_SIZE = 14.0, 0.1, 0.1  # how pooling is told the board size


class Nodes:
    """A growing list of ONNX nodes and constants. Tensors are known by their names."""

    def __init__(self, prefix: str = "") -> None:
        self.prefix = prefix
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def constant(self, value: ArrayLike, dtype: DTypeLike = np.float32) -> str:
        name = f"{self.prefix}constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def by_channel(self, values: ArrayLike) -> str:
        return self.constant(np.reshape(values, (1, -1, 1, 1)))

    def op(self, kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"{self.prefix}{kind.lower()}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], output, **attributes))
        return output


class Builder(Nodes):
    """Nodes by the layer. The graph's inputs are the tensors "spatial" and "globals"."""

    def __init__(self) -> None:
        super().__init__()
        sides = self.op("Cast", self.op("Shape", "spatial", start=2), to=onnx.TensorProto.FLOAT)
        side = self.op("Sqrt", self.op("ReduceProd", sides))
        excess = self.op("Sub", side, self.constant(MIDDLE_SIZE))
        self.size = self.op("Mul", excess, self.constant(SIZE_UNIT))

    def activate(self, x: str, activation: Activation) -> str:
        if activation == "relu":
            return self.op("Relu", x)
        if activation == "silu":
            return self.op("Mul", x, self.op("Sigmoid", x))
        if activation == "mish":
            # tanh(softplus(x)) = 2 / (1 + sigmoid(-x)^2) - 1, and only sigmoid is vectorised.
            one, falling = self.constant(1), self.op("Sigmoid", self.op("Neg", x))
            divisor = self.op("Add", self.op("Mul", falling, falling), one)
            return self.op("Mul", x, self.op("Sub", self.op("Div", self.constant(2), divisor), one))
        return x

    def conv(self, x: str, conv: Conv) -> str:
        sides = conv.weight.shape[2:]
        pads = [side // 2 * step for side, step in zip(sides, conv.dilation, strict=True)]
        weights = [self.constant(part) for part in (conv.weight, conv.bias) if part is not None]
        return self.op("Conv", x, *weights, pads=pads * 2, dilations=conv.dilation)

    def norm(self, x: str, norm: Norm) -> str:
        if (norm.scale != 1).any():
            x = self.op("Mul", x, self.by_channel(norm.scale))
        if norm.bias.any():
            x = self.op("Add", x, self.by_channel(norm.bias))
        return self.activate(x, norm.activation)

    def dense(self, x: str, dense: Dense) -> str:
        weights = [self.constant(part) for part in (dense.weight, dense.bias) if part is not None]
        return self.activate(self.op("Gemm", x, *weights), dense.activation)

    def add_to_every_point(self, x: str, bias: str) -> str:
        return self.op("Add", x, self.op("Unsqueeze", bias, self.constant(BOARD_AXES, np.int64)))

    def pool(self, x: str, *, for_value: bool = False) -> str:
        mean = self.op("ReduceMean", x, axes=BOARD_AXES, keepdims=0)
        if for_value:
            squared = self.op("Mul", self.size, self.size)
            third = self.op("Mul", mean, self.op("Sub", squared, self.constant(MEAN_SQUARED_SIZE)))
        else:
            third = self.op("ReduceMax", x, axes=BOARD_AXES, keepdims=0)
        return self.op("Concat", mean, self.op("Mul", mean, self.size), third, axis=1)

    def conv_norm(self, x: str, conv: Conv, norm: Norm) -> str:
        return self.activate(self.conv(x, _folded(conv, norm)), norm.activation)

    def conv_pooling_norm(
        self, x: str, conv: Conv, pooling: Pooling, norm: Norm
    ) -> tuple[str, str]:
        """`norm(conv(x) + pooling(x))`, and the pooled values."""
        pooled = self.pool(self.conv_norm(x, pooling.conv, pooling.norm))
        weight, bias, _ = pooling.dense
        scaled = Dense(weight * norm.scale, None if bias is None else bias * norm.scale)
        x = self.add_to_every_point(self.conv(x, _folded(conv, norm)), self.dense(pooled, scaled))
        return self.activate(x, norm.activation), pooled

    def trunk(
        self,
        x: str,
        entry: Conv,
        blocks: tuple[Block | Bottleneck, ...],
        last: Norm,
        bias: str = "",
    ) -> str:
        """`last(blocks(entry(x) + bias))`.

        The trunk always carries the bias of the next norm, put there for free by the convolution
        before it. That saves each block a pass over the trunk.
        """
        norms = [_split_bias(norm) for norm in (*(block.norm1 for block in blocks), last)]
        x = self.conv(x, _shifted(entry, norms[0][0]))
        if bias:
            x = self.add_to_every_point(x, bias)
        for block, ((carried, norm), (wanted, _)) in zip(blocks, pairwise(norms), strict=True):
            y = self.norm(x, norm)
            if isinstance(block, Bottleneck):
                y = self.trunk(y, block.conv1, block.blocks, block.norm2)
            elif block.pooling:
                y, _ = self.conv_pooling_norm(y, block.conv1, block.pooling, block.norm2)
            else:
                y = self.conv_norm(y, block.conv1, block.norm2)
            x = self.op("Add", x, self.conv(y, _shifted(block.conv2, wanted - carried)))
        return self.norm(x, norms[-1][1])

    def policy_head(self, x: str, head: PolicyHead) -> None:
        x, passing = self.conv_pooling_norm(x, head.conv1, head.pooling, head.norm)
        for dense in head.passing:
            passing = self.dense(passing, dense)
        points = self.op("Flatten", self.conv(x, head.conv2))
        self.op("Concat", points, passing, axis=1, output="policy")

    def value_head(self, x: str, head: ValueHead) -> None:
        x = self.conv_norm(x, head.conv, head.norm)
        owner = self.op("Squeeze", self.conv(x, head.ownership), self.constant([1], np.int64))
        self.op("Tanh", owner, output="ownership")
        hidden = self.dense(self.pool(x, for_value=True), head.hidden)
        self.op("Identity", self.dense(hidden, head.value), output="value")
        score = self.dense(hidden, head.score)
        is_deviation = self.constant([False, False, True], np.bool_)
        score = self.op("Where", is_deviation, self.op("Softplus", score), score)
        self.op("Mul", score, self.constant(head.score_units), output="score")

    def model(self, outputs: Shapes = OUTPUTS) -> onnx.ModelProto:
        """The finished graph, once its outputs have been made."""
        graph = helper.make_graph(
            self.nodes, "moyo", _declare(INPUTS), _declare(outputs), self.constants
        )
        opsets = [helper.make_opsetid("", OPSET)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)


def build(network: Architecture) -> onnx.ModelProto:
    """The network as an fp32 ONNX model with Moyo's inputs and outputs."""
    builder = Builder()
    bias = builder.dense("globals", network.globals)
    x = builder.trunk("spatial", network.spatial, network.blocks, network.norm, bias)
    builder.policy_head(x, network.policy)
    builder.value_head(x, network.value)
    return builder.model()


def _folded(conv: Conv, norm: Norm) -> Conv:
    """The convolution that also does the scale and bias of the norm after it."""
    bias = norm.bias if conv.bias is None else norm.bias + conv.bias * norm.scale
    return Conv(conv.weight * norm.scale[:, None, None, None], bias, conv.dilation)


def _shifted(conv: Conv, shift: Floats) -> Conv:
    return conv._replace(bias=shift if conv.bias is None else conv.bias + shift)


def _split_bias(norm: Norm) -> tuple[Floats, Norm]:
    """A shift of the norm's input that stands in for its bias, and what is left of the norm."""
    movable = np.abs(norm.bias) < MAX_SHIFT * np.abs(norm.scale)
    shift = np.divide(norm.bias, norm.scale, out=np.zeros_like(norm.bias), where=movable)
    return shift, norm._replace(bias=np.where(movable, 0, norm.bias))


def _declare(shapes: Shapes) -> list[onnx.ValueInfoProto]:
    return [
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)
        for name, shape in shapes.items()
    ]
