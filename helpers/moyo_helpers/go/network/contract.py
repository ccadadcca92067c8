"""The inputs and outputs that every network has; the package's docstring spells them out."""

from typing import Literal, NamedTuple

from moyo.errors import MoyoError
from moyo_helpers.go.network.layers import Floats

SPATIAL_FEATURES = 22
GLOBAL_FEATURES = 19
MAX_FILE_BYTES = 2_000_000_000  # ONNX's own limit; KataGo's 28-block network takes 0.3 GB

Precision = Literal["auto", "int8", "fp32"]
Shapes = dict[str, tuple[int | str, ...]]
INPUTS: Shapes = {"spatial": ("N", SPATIAL_FEATURES, "H", "W"), "globals": ("N", GLOBAL_FEATURES)}
OUTPUTS: Shapes = {
    "policy": ("N", "H*W+1"),
    "value": ("N", 3),
    "score": ("N", 3),
    "ownership": ("N", "H", "W"),
}


def show_shapes(shapes: Shapes) -> str:
    shown = (f"{name} [{', '.join(map(str, shape))}]" for name, shape in shapes.items())
    return ", ".join(shown) or "nothing"


CONTRACT = f"a network must take {show_shapes(INPUTS)} and give {show_shapes(OUTPUTS)}, all float32"


class Outputs(NamedTuple):
    """A network's answers for a batch, all for the side to move."""

    policy: Floats
    value: Floats
    score: Floats
    ownership: Floats


class BadNetwork(MoyoError):
    """A network that cannot be read or run."""
