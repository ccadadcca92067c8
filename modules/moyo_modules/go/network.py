"""The neural evaluator, and the network behind it."""

from pathlib import Path

from moyo import implements
from moyo.games.go import Evaluator, Leaves
from moyo_helpers.go.network.contract import Precision
from moyo_helpers.go.network.helper import SharedNetwork


@implements(SharedNetwork, default=True)
def onnx(
    file: Path | None = None,
    provider: str = "cpu",
    precision: Precision = "auto",
    symmetry: int | None = None,
) -> SharedNetwork:
    """The bundled network, a KataGo model file or an ONNX file, run by onnxruntime."""
    from moyo_helpers.go.network.evaluation import Evaluation
    from moyo_helpers.go.network.runtime import BUNDLED, load_network

    loaded = load_network(file or BUNDLED, provider=provider, precision=precision)
    evaluation = Evaluation(loaded, symmetry)
    return SharedNetwork(evaluation, evaluation.forget)


@implements(Evaluator.evaluate, name="network", warm_up=True)
def ask_the_network(leaves: Leaves, network: SharedNetwork) -> None:
    """A neural network's policy, win rate, lead and ownership."""
    network.evaluate(leaves)
