"""The one place where onnxruntime is set up."""

import os

import numpy as np

from moyo.errors import unknown
from moyo_helpers.go.network.contract import (
    CONTRACT,
    INPUTS,
    OUTPUTS,
    BadNetwork,
    Outputs,
    show_shapes,
)
from moyo_helpers.go.network.layers import Floats

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read as the library loads

import onnxruntime

onnxruntime.disable_telemetry_events()

VERSION: str = onnxruntime.__version__
SUFFIX = "ExecutionProvider"
CPU = f"CPU{SUFFIX}"
CPU_BATCH = 8  # a larger one is no faster
STEADY = "moyo.steady"  # marks a model whose answers are the same, to the bit, in any batch
FATAL_ONLY = 4  # errors reach us as exceptions, and need not be logged too


def provider_named(name: str) -> str:
    """The full name of an installed provider; "cuda" is short for "CUDAExecutionProvider"."""
    available: list[str] = onnxruntime.get_available_providers()
    for provider in available:
        if name.lower() in (provider.lower(), provider.removesuffix(SUFFIX).lower()):
            return provider
    raise unknown("onnxruntime provider", name, available)


class Network:
    """An ONNX model, ready to run. Any number of threads may call `run` at once."""

    def __init__(self, model: bytes, provider: str = CPU, version: str = "") -> None:
        self.version = version  # the same only where the answers are the same
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the search brings its own threads
        options.log_severity_level = FATAL_ONLY
        try:
            self.session = onnxruntime.InferenceSession(
                model, options, [provider], enable_fallback=False
            )
        except Exception as error:  # onnxruntime's errors share no narrower class
            raise BadNetwork(f"onnxruntime cannot load it: {error}") from None
        if provider not in self.session.get_providers():
            raise BadNetwork(f"{provider} did not start; are its driver and libraries installed?")
        self.description: str = self.session.get_modelmeta().description
        (shape,) = (each.shape for each in self.session.get_inputs() if each.name == "spatial")
        shape = shape or INPUTS["spatial"]
        self._sides: list[int | str | None] = list(shape[2:])
        # A CPU gains a tenth from batches, but seeded games must repeat whatever the cache holds.
        is_steady = STEADY in self.session.get_modelmeta().custom_metadata_map
        on_cpu = CPU_BATCH if is_steady else 1
        self._most = 1 if shape[0] == 1 else on_cpu if provider == CPU else None

    def fits(self, height: int, width: int) -> bool:
        """False if the model was made for another size of board only."""
        pairs = zip(self._sides, (height, width), strict=True)
        return all(side == wanted or not isinstance(side, int) for side, wanted in pairs)

    def run(self, spatial: Floats, globals: Floats) -> Outputs:
        """The answers for one or more positions of the same size."""
        count, _, height, width = spatial.shape
        if not self.fits(height, width):
            raise BadNetwork("the network plays only on {1}x{0} boards".format(*self._sides))
        if count > (most := self._most or count):
            spans = (slice(at, at + most) for at in range(0, count, most))
            parts = [self.run(spatial[span], globals[span]) for span in spans]
            return Outputs(*map(np.concatenate, zip(*parts, strict=True)))
        outputs = Outputs(*self.fetch(list(OUTPUTS), spatial, globals))
        expected = [(count, height * width + 1), (count, 3), (count, 3), (count, height, width)]
        if [each.shape for each in outputs] != expected:
            given = {name: each.shape for name, each in outputs._asdict().items()}
            raise BadNetwork(
                f"on {width}x{height} the network gave {show_shapes(given)}, but {CONTRACT}"
            )
        if not all(np.isfinite(each).all() for each in outputs):
            raise BadNetwork("the network gave a number that is not finite")
        return outputs

    def fetch(self, names: list[str] | None, spatial: Floats, globals: Floats) -> list[Floats]:
        """Some of the model's outputs, or all of them, unchecked."""
        try:
            return list(self.session.run(names, {"spatial": spatial, "globals": globals}))
        except Exception as error:
            raise BadNetwork(f"onnxruntime cannot run the network: {error}") from None
