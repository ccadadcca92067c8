"""Take an ONNX graph apart and put it together again."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import helper, numpy_helper

from moyo_helpers.go.network.contract import INPUTS
from moyo_helpers.go.network.graph import Nodes
from moyo_helpers.go.network.layers import Floats

MIN_CHANNELS, MIN_WEIGHTS = 16, 4500  # a smaller convolution, as in the heads, gains too little
OLDEST_OPSET = 11


class Layer(NamedTuple):
    """A convolution with constant weights, which reads `relu?(source * gain)`."""

    node: onnx.NodeProto
    weight: Floats
    bias: Floats
    source: str
    gain: Floats
    rectified: bool
    sole_reader: bool  # of the source
    only_rectified: bool  # nothing but a ReLU reads its output

    @property
    def input(self) -> str:
        return str(self.node.input[0])

    @property
    def output(self) -> str:
        return str(self.node.output[0])

    @property
    def gains_from_int8(self) -> bool:
        return bool(len(self.weight) >= MIN_CHANNELS and self.weight.size >= MIN_WEIGHTS)

    @property
    def is_pointwise(self) -> bool:
        attributes = attributes_of(self.node)
        plain = not any(attributes.get("pads", [])) and max(attributes.get("strides", [1])) == 1
        return plain and self.weight.shape[2:] == (1, 1)


def find_layers(model: onnx.ModelProto) -> dict[str, Layer]:
    """The plain two-dimensional convolutions, in order, by the name of their output.

    A graph with branches or loops, or from before int8 operators, is not rewritten: it has none.
    """
    graph = model.graph
    branches = any(each.HasField("g") for node in graph.node for each in node.attribute)
    if branches or any(not it.domain and it.version < OLDEST_OPSET for it in model.opset_import):
        return {}
    constants = {tensor.name: tensor for tensor in graph.initializer}
    makers = {name: node for node in graph.node for name in node.output}
    readers = Counter(name for node in graph.node for name in node.input)
    readers.update(output.name for output in graph.output)

    relu_inputs = {node.input[0] for node in graph.node if node.op_type == "Relu"}
    layers = {}
    for node in graph.node:
        if node.op_type != "Conv" or not all(name in constants for name in node.input[1:]):
            continue
        weight, *bias = (numpy_helper.to_array(constants[name]) for name in node.input[1:])
        if (
            weight.ndim != 4
            or weight.dtype != np.float32
            or attributes_of(node).get("group", 1) > 1
        ):
            continue
        path, gain = [node.input[0]], np.ones(weight.shape[1], np.float32)
        maker = makers.get(path[-1])
        rectified = maker is not None and maker.op_type == "Relu"
        if maker is not None and rectified:
            path.append(maker.input[0])
            maker = makers.get(path[-1])
        if maker is not None and maker.op_type == "Mul" and maker.input[1] in constants:
            factor = numpy_helper.to_array(constants[maker.input[1]])
            if factor.shape[-3:] == (len(gain), 1, 1):
                path.append(maker.input[0])
                gain = factor.ravel()
        sole_reader = all(readers[name] == 1 for name in path)
        only_rectified = readers[node.output[0]] == 1 and node.output[0] in relu_inputs
        offsets = bias[0] if bias else np.zeros(len(weight), np.float32)
        layers[node.output[0]] = Layer(
            node, weight, offsets, path[-1], gain, rectified, sole_reader, only_rectified
        )
    return layers


def find_trunks(model: onnx.ModelProto, layers: Mapping[str, Layer]) -> list[set[str]]:
    """The runs of sums and ReLUs that follow convolutions. Scaling a channel commutes with both."""
    channels = {name: len(layer.weight) for name, layer in layers.items()}
    trunks: dict[str, set[str]] = {}  # by member
    for node in model.graph.node:
        known = [name for name in node.input if name in channels]
        if node.op_type in ("Add", "Relu") and known:
            name = node.output[0]
            channels[name] = max(channels[each] for each in known)
            joined = (each for each in known if each in trunks and channels[each] == channels[name])
            trunks[name] = trunks.get(next(joined, ""), set())
            trunks[name].add(name)
    return list({id(trunk): trunk for trunk in trunks.values()}.values())


def with_probes(model: onnx.ModelProto, tensors: Iterable[str]) -> onnx.ModelProto:
    """The model with new outputs: each tensor's minimum and maximum by channel, in turn."""
    probes = Nodes("probe_")
    outputs = []
    for name in tensors:
        lowest = probes.op("Neg", probes.op("GlobalMaxPool", probes.op("Neg", name)))
        outputs += [lowest, probes.op("GlobalMaxPool", name)]
    declared = [helper.make_empty_tensor_value_info(name) for name in outputs]
    return rebuilt(model, [*model.graph.node, *probes.nodes], [], declared)


def attributes_of(node: onnx.NodeProto) -> dict[str, Any]:
    return {each.name: helper.get_attribute_value(each) for each in node.attribute}


def rebuilt(
    model: onnx.ModelProto,
    nodes: list[onnx.NodeProto],
    constants: list[onnx.TensorProto],
    outputs: list[onnx.ValueInfoProto],
) -> onnx.ModelProto:
    """A model of those nodes and constants that the outputs need."""
    needed, kept = {output.name for output in outputs}, []
    for node in reversed(nodes):
        if needed.intersection(node.output):
            needed.update(node.input)
            kept.append(node)
    constants = [each for each in (*model.graph.initializer, *constants) if each.name in needed]
    inputs = [each for each in model.graph.input if each.name in INPUTS]
    graph = helper.make_graph(kept[::-1], model.graph.name, inputs, outputs, constants)
    return helper.make_model(
        graph,
        opset_imports=model.opset_import,
        ir_version=model.ir_version,
        functions=model.functions,
    )
