"""Read an ONNX file, and check that it declares Moyo's inputs and outputs."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from moyo_helpers.go.network.contract import CONTRACT, INPUTS, OUTPUTS, BadNetwork, show_shapes

NARROW_TYPES = {TensorProto.FLOAT: np.float16, TensorProto.INT32: np.int16}
FEWEST_NARROWED = 4096  # numbers; smaller tensors, such as the heads', stay exact


def read_onnx(path: Path) -> onnx.ModelProto:
    """The model, which must be one file: that file's digest stands for its answers."""
    try:
        model = onnx.load(path, format="protobuf", load_external_data=False)
    except Exception as error:  # protobuf's own, which onnx does not export
        raise BadNetwork(f"it is not a readable ONNX file ({error})") from None
    if any(tensor.external_data for tensor in model.graph.initializer):
        raise BadNetwork(
            "it keeps its weights in another file; join them with onnx.save(onnx.load(OLD), NEW)"
        )
    weights = {tensor.name for tensor in model.graph.initializer}
    inputs = {each.name: each for each in model.graph.input if each.name not in weights}
    outputs = {each.name: each for each in model.graph.output}
    declared = inputs | outputs
    if not (
        inputs.keys() == INPUTS.keys()
        and outputs.keys() >= OUTPUTS.keys()
        and all(_fits(declared[name], shape) for name, shape in (INPUTS | OUTPUTS).items())
    ):
        takes, gives = ({name: _shape(side[name]) for name in side} for side in (inputs, outputs))
        raise BadNetwork(
            f"it takes {show_shapes(takes)} and gives {show_shapes(gives)}, but {CONTRACT}"
        )
    _widen(model.graph)
    return model


def narrowed(model: onnx.ModelProto) -> onnx.ModelProto:
    """The model at half the size: its large constants are stored in 16 bits, and cast back."""
    for tensor in model.graph.initializer:
        name, kind, values = tensor.name, tensor.data_type, numpy_helper.to_array(tensor)
        if kind in NARROW_TYPES and values.size >= FEWEST_NARROWED:
            stored = numpy_helper.from_array(values.astype(NARROW_TYPES[kind]), f"narrow_{name}")
            tensor.CopyFrom(stored)
            model.graph.node.insert(0, helper.make_node("Cast", [stored.name], [name], to=kind))
    return model


def _widen(graph: onnx.GraphProto) -> None:
    """Turn fp16 weights that are cast to fp32 into constants, which the quantizer can rewrite."""
    halves = {it.name: it for it in graph.initializer if it.data_type == TensorProto.FLOAT16}
    for node in list(graph.node):
        is_cast = node.op_type == "Cast" and len(node.input) == len(node.output) == 1
        to_fp32 = any(it.name == "to" and it.i == TensorProto.FLOAT for it in node.attribute)
        if is_cast and to_fp32 and node.input[0] in halves:
            values = numpy_helper.to_array(halves[node.input[0]]).astype(np.float32)
            graph.initializer.append(numpy_helper.from_array(values, node.output[0]))
            graph.node.remove(node)


def _shape(value: onnx.ValueInfoProto) -> tuple[int | str, ...]:
    return tuple(dim.dim_value or dim.dim_param or "?" for dim in value.type.tensor_type.shape.dim)


def _fits(value: onnx.ValueInfoProto, wanted: tuple[int | str, ...]) -> bool:
    found = _shape(value) or wanted  # a file need not declare its shapes
    return (
        value.type.tensor_type.elem_type == onnx.TensorProto.FLOAT
        and len(found) == len(wanted)
        and all(
            isinstance(a, str) or isinstance(b, str) or a == b
            for a, b in zip(found, wanted, strict=True)
        )
    )
