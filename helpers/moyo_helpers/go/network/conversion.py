"""Make a network as fast as it can be on this CPU while its answers stay close to fp32's."""

import logging
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx

from moyo_helpers.go.network.calibration import Error, Features, load_positions, worst_error
from moyo_helpers.go.network.contract import (
    GLOBAL_FEATURES,
    OUTPUTS,
    SPATIAL_FEATURES,
    BadNetwork,
    Precision,
)
from moyo_helpers.go.network.graph import Builder, build
from moyo_helpers.go.network.layers import Conv
from moyo_helpers.go.network.model_file import read_model
from moyo_helpers.go.network.onnx_file import read_onnx
from moyo_helpers.go.network.quantize import quantize
from moyo_helpers.go.network.rounding import Range
from moyo_helpers.go.network.sessions import CPU_BATCH, STEADY, Network
from moyo_helpers.go.network.surgery import MIN_CHANNELS, Layer, find_layers, with_probes

# Mean errors allowed on small, middling and large boards alike.
LIMITS = Error(policy=0.015, win_rate=0.02, lead=0.5, ownership=0.02)
WORK = 1e9  # weights times positions: a larger network is measured on fewer positions
FEWEST_POSITIONS = 72
CHECKED_EVERY = 2  # these positions measure the error, and the others set the ranges
RANKING_POSITIONS = 18  # enough to tell which layers do the most harm
MOST_GROUPS, FEWEST_GROUPS = 24, 8  # of neighbouring layers, which stay in fp32 together
FULL_WEIGHT, SAFE_WEIGHT = 127, 64  # two products of 255 and 64 still fit 16 bits

log = logging.getLogger("moyo")


def convert(path: Path, precision: Precision) -> bytes:
    """An ONNX model whose description says what precision it has."""
    log.info("converting %s (precision %s); this happens once", path.name, precision)
    model = read_onnx(path) if path.suffix.lower() == ".onnx" else build(read_model(path))
    model.doc_string = "fp32"
    if precision != "fp32":
        model = _in_int8(model, careful=precision == "auto")
    return bytes(model.SerializeToString())


def _in_int8(model: onnx.ModelProto, careful: bool) -> onnx.ModelProto:
    exact = Network(model.SerializeToString())
    layers = [layer for layer in find_layers(model).values() if layer.gains_from_int8]
    positions = [each for each in load_positions() if exact.fits(*each[0].shape[2:])]
    if not layers or len(positions) < CHECKED_EVERY:
        reason = "calibration positions of its size" if layers else "convolutions to rewrite"
        if not careful:
            raise BadNetwork(f"it cannot run in int8, as there are no {reason}")
        model.doc_string = f"fp32, as there are no {reason}"
        return model
    affordable = int(WORK / sum(layer.weight.size for layer in layers))
    trial = _Trial(model, exact, layers, positions[: max(affordable, FEWEST_POSITIONS)])

    chosen = layers
    quantized, error = trial.measure(chosen)
    if careful and _excess(error) > 1:
        log.info("int8 is too rough (%s); finding the layers to keep in fp32", error)
        count = min(max(affordable // RANKING_POSITIONS, FEWEST_GROUPS), MOST_GROUPS, len(layers))
        groups = [[layers[at] for at in run] for run in np.array_split(range(len(layers)), count)]
        groups.sort(key=trial.harm_for_gain)
        while groups and _excess(error) > 1:
            groups.pop()
            chosen = [layer for group in groups for layer in group]
            quantized, error = trial.measure(chosen)
    if not chosen:
        model.doc_string = "fp32, as int8 changes its answers too much"
        return model
    quantized.doc_string = (
        f"int8 for {len(chosen)} of {len(layers)} wide convolutions"
        f"{', with 7-bit weights for this CPU' if trial.max_weight == SAFE_WEIGHT else ''}"
        f"; mean error against fp32: {error}"
    )
    if _is_steady(quantized, trial.checks):
        quantized.metadata_props.add(key=STEADY)
    return quantized


def _is_steady(model: onnx.ModelProto, positions: Sequence[Features]) -> bool:
    """Whether, on this CPU, a batch gives exactly the answers that its positions get alone."""
    network = Network(model.SerializeToString())
    for shape in {spatial.shape for spatial, _ in positions}:
        alike = [each for each in positions if each[0].shape == shape][: CPU_BATCH - 1]
        batch = [np.concatenate(part) for part in zip(*alike, strict=True)]
        try:
            together = network.fetch(list(OUTPUTS), *batch)
        except BadNetwork:  # it takes one position at a time
            return False
        if not all(map(np.array_equal, together, network.run(*batch))):
            return False
    return True


class _Trial:
    """Quantizes any choice of layers, and measures the result on positions kept aside."""

    def __init__(
        self,
        model: onnx.ModelProto,
        exact: Network,
        layers: Sequence[Layer],
        positions: Sequence[Features],
    ) -> None:
        log.info("calibrating on %d positions", len(positions))
        self.model = model
        self.max_weight = SAFE_WEIGHT if products_saturate() else FULL_WEIGHT
        self.checks = positions[::CHECKED_EVERY]
        self.answers = [exact.run(*position) for position in self.checks]
        fitting = [each for at, each in enumerate(positions) if at % CHECKED_EVERY]
        self.ranges = measure_ranges(model, layers, fitting)

    def measure(
        self, layers: Sequence[Layer], most: int | None = None
    ) -> tuple[onnx.ModelProto, Error]:
        """The model with these layers in int8, and its error on some or all positions."""
        log.info("trying %d convolutions in int8", len(layers))
        names = [layer.output for layer in layers]
        quantized = quantize(self.model, self.ranges, names, self.max_weight)
        network = Network(quantized.SerializeToString())
        rough = [network.run(*position) for position in self.checks[:most]]
        return quantized, worst_error(self.answers[:most], rough, self.checks[:most])

    def harm_for_gain(self, layers: Sequence[Layer]) -> float:
        _, error = self.measure(layers, RANKING_POSITIONS)
        return _excess(error) / sum(layer.weight.size for layer in layers)


def measure_ranges(
    model: onnx.ModelProto, layers: Sequence[Layer], positions: Sequence[Features]
) -> dict[str, Range]:
    """What goes into each layer and what comes out, over these positions."""
    tensors = list(dict.fromkeys(name for layer in layers for name in (layer.input, layer.output)))
    probed = Network(with_probes(model, tensors).SerializeToString())
    by_position = [probed.fetch(None, *position) for position in positions]
    probes = (np.concatenate(each)[:, :, 0, 0] for each in zip(*by_position, strict=True))
    return {name: Range(next(probes).min(0), next(probes).max(0)) for name in tensors}


def products_saturate() -> bool:
    """Whether this CPU clips sums of byte products to 16 bits, as x86 does without VNNI."""
    channels = 2 * MIN_CHANNELS
    builder = Builder()
    weight = np.ones((channels, SPATIAL_FEATURES, 3, 3), np.float32)
    output = builder.conv("spatial", Conv(weight))
    model = builder.model({output: ("N", channels, "H", "W")})
    full = (
        np.ones((1, SPATIAL_FEATURES, 3, 3), np.float32),
        np.ones((1, GLOBAL_FEATURES), np.float32),
    )
    ranges = measure_ranges(model, list(find_layers(model).values()), [full])
    quantized = quantize(model, ranges, [output], FULL_WEIGHT)
    (sums,) = Network(quantized.SerializeToString()).fetch(None, *full)
    return not math.isclose(sums.max(), weight[0].sum(), rel_tol=0.1)


def _excess(error: Error) -> float:
    """Above 1 if any error is over its limit. Like KL, squared errors add up over layers."""
    policy, *others = np.divide(error, LIMITS)
    return float(max(policy, max(others) ** 2))
