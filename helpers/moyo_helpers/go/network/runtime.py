"""Load a network and run it."""

from pathlib import Path
from typing import Literal

import onnxruntime

from moyo_helpers.go.network.contract import OUTPUTS, Outputs
from moyo_helpers.go.network.graph import build
from moyo_helpers.go.network.layers import Floats
from moyo_helpers.go.network.model_file import read_model

Precision = Literal["auto", "int8", "fp32"]
CPU = "CPUExecutionProvider"


class Network:
    """A loaded network. Any number of threads may call `run` at once."""

    def __init__(self, model: bytes, provider: str) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(model, options, providers=[provider])

    def run(self, spatial: Floats, globals: Floats) -> Outputs:
        """The answers for a batch of positions of one board size."""
        return Outputs(*self.session.run(list(OUTPUTS), {"spatial": spatial, "globals": globals}))


def load_network(
    path: str | Path, *, provider: str = CPU, precision: Precision = "auto"
) -> Network:
    """The network in a KataGo model file or an ONNX file."""
    path = Path(path)
    is_onnx = path.suffix.lower() == ".onnx"
    model = path.read_bytes() if is_onnx else build(read_model(path)).SerializeToString()
    return Network(model, provider)
