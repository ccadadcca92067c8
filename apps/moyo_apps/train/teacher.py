"""The network that labels positions, opened up to show what its heads compute at each point."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx

from moyo.folders import write_atomically
from moyo_helpers.go.network.contract import OUTPUTS, BadNetwork, Precision
from moyo_helpers.go.network.graph import build
from moyo_helpers.go.network.layers import Floats
from moyo_helpers.go.network.model_file import read_model
from moyo_helpers.go.network.runtime import load_network
from moyo_helpers.go.network.sessions import CPU, provider_named

HEADS = ("policy", "ownership")


class Labels(NamedTuple):
    """The four outputs of the contract, and the last hidden layer of each head."""

    policy: Floats
    value: Floats
    score: Floats
    ownership: Floats
    policy_hints: Floats  # [N, channels, H, W]
    value_hints: Floats


class Teacher:
    def __init__(self, path: Path, opened: Path, provider: str) -> None:
        """`path` is a KataGo model file, and `opened` is where its ONNX form is kept."""
        self.on_cpu = provider_named(provider) == CPU
        try:
            model = build(read_model(path))
        except BadNetwork as error:
            raise BadNetwork(f"cannot use {path} as a teacher: {error}") from None
        self.hints = [_last_hidden_layer(model, head) for head in HEADS]
        model.graph.output.extend(
            onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)
            for name in self.hints
        )
        write_atomically(opened, model.SerializeToString())
        precision: Precision = "int8" if self.on_cpu else "fp32"
        self.network = load_network(opened, provider=provider, precision=precision)

    def label(self, spatial: Floats, globals_: Floats) -> Labels:
        step = 1 if self.on_cpu else len(spatial)  # one position stays in the CPU's cache
        parts = [
            self.network.fetch(
                [*OUTPUTS, *self.hints], spatial[at : at + step], globals_[at : at + step]
            )
            for at in range(0, len(spatial), step)
        ]
        return Labels(*map(np.concatenate, zip(*parts, strict=True)))


def _last_hidden_layer(model: onnx.ModelProto, output: str) -> str:
    makers = {name: node for node in model.graph.node for name in node.output}
    node = makers[output]
    while node.op_type != "Conv":
        node = makers[node.input[0]]
    return str(node.input[0])
