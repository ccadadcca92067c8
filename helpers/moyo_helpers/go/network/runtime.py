"""Load a network: from the cache if it has been converted before."""

import functools
import logging
from pathlib import Path
from typing import get_args

from moyo.errors import unknown
from moyo.kernels.stopwatch import compiling
from moyo_helpers.go.network import store
from moyo_helpers.go.network.contract import BadNetwork, Outputs, Precision
from moyo_helpers.go.network.layers import Floats
from moyo_helpers.go.network.sessions import CPU, Network, provider_named

__all__ = ["BUNDLED", "Network", "Outputs", "load_network"]

BUNDLED = Path(__file__).with_name("bundled.onnx")
SHORTEST_CALIBRATED_SIDE = 7

log = logging.getLogger("moyo")


def load_network(
    path: str | Path = BUNDLED, *, provider: str = CPU, precision: Precision = "auto"
) -> Network:
    """The network in a KataGo model file or an ONNX file.

    On a CPU, "auto" runs as much in int8 as leaves the answers close to fp32's. On tiny boards,
    and with any other provider, it means fp32.
    """
    path, provider = Path(path), provider_named(provider)
    if precision not in get_args(Precision):
        raise unknown("precision", precision, get_args(Precision))
    if precision == "auto" and provider != CPU:
        precision = "fp32"
    start = functools.partial(_ExactWhenTiny, path) if precision == "auto" else Network
    try:
        key = store.key_of(path, provider, precision)
        if (kept := store.fetch(key)) is not None:
            network = start(kept, provider, key)
        else:
            from moyo_helpers.go.network.conversion import convert

            model = convert(path, precision)
            network = start(model, provider, key)
            store.keep(key, model)
    except (BadNetwork, OSError) as error:
        raise BadNetwork(f"cannot use the network {path}: {error}") from None
    if kept is None or path != BUNDLED:
        log.info("%s runs in %s", path.name, network.description)
    return network


class _ExactWhenTiny(Network):
    """Tiny boards drive a network beyond the ranges that suit the rest, and cost little in fp32."""

    def __init__(self, path: Path, model: bytes, provider: str, version: str) -> None:
        super().__init__(model, provider, version)
        self._path = path.absolute()

    @functools.cached_property
    def _exact(self) -> Network:
        with compiling():
            return load_network(self._path, precision="fp32")

    def run(self, spatial: Floats, globals: Floats) -> Outputs:
        is_tiny = min(spatial.shape[2:]) < SHORTEST_CALIBRATED_SIDE
        return self._exact.run(spatial, globals) if is_tiny else super().run(spatial, globals)
