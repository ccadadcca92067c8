"""Read an ONNX file, and check that it declares Moyo's inputs and outputs."""

from pathlib import Path

import onnx

from moyo_helpers.go.network.contract import CONTRACT, INPUTS, OUTPUTS, BadNetwork, show_shapes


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
    return model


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
