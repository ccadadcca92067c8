"""Load a network and run it."""

from pathlib import Path

from moyo_helpers.go.network.contract import Outputs, Precision
from moyo_helpers.go.network.graph import build
from moyo_helpers.go.network.model_file import read_model
from moyo_helpers.go.network.sessions import CPU, Network

__all__ = ["Network", "Outputs", "load_network"]


def load_network(
    path: str | Path, *, provider: str = CPU, precision: Precision = "auto"
) -> Network:
    """The network in a KataGo model file or an ONNX file."""
    path = Path(path)
    is_onnx = path.suffix.lower() == ".onnx"
    model = path.read_bytes() if is_onnx else build(read_model(path)).SerializeToString()
    return Network(model, provider)
