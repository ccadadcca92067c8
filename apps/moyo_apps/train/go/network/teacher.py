"""The network that labels positions: its ONNX graph run by PyTorch, so on any device."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor
from torch.nn import functional

from moyo_apps.train.go.network.devices import labelling_type
from moyo_apps.train.go.network.student import Answers
from moyo_helpers.go.network.calibration import load_positions
from moyo_helpers.go.network.contract import OUTPUTS, BadNetwork
from moyo_helpers.go.network.graph import build
from moyo_helpers.go.network.model_file import read_model
from moyo_helpers.go.network.surgery import attributes_of

HEADS = ("policy", "ownership")
HINT_SAMPLE = 64  # positions that set the hints' scale
QUIET_HINTS = 0.2  # of the mean variance, added to each so that rare hints are not blown up


def _convolve(x: Tensor, weight: Tensor, bias: Tensor | None = None, **how: list[int]) -> Tensor:
    bias = None if bias is None else bias.to(x.dtype)
    return functional.conv2d(x, weight, bias, 1, how["pads"][:2], how["dilations"])


# The operators that `graph.build` uses, as it uses them.
OPERATORS: dict[str, Callable[..., Tensor]] = {
    "Add": torch.add,
    "Cast": lambda x, to: x.float(),
    "Concat": lambda *parts, axis: torch.cat([part.float() for part in parts], axis),
    "Conv": _convolve,
    "Div": torch.div,
    "Flatten": lambda x: x.flatten(1),
    "Gemm": lambda x, weight, bias=0: x @ weight + bias,
    "Identity": lambda x: x,
    "Mul": torch.mul,
    "Neg": torch.neg,
    "ReduceMax": lambda x, axes, keepdims: x.amax(axes).float(),
    "ReduceMean": lambda x, axes, keepdims: x.mean(axes, dtype=torch.float32),
    "ReduceProd": torch.prod,
    "Relu": torch.relu,
    "Shape": lambda x, start: torch.tensor(x.shape[start:]),
    "Sigmoid": torch.sigmoid,
    "Softplus": functional.softplus,
    "Sqrt": torch.sqrt,
    "Squeeze": lambda x, axes: x[:, 0],
    "Sub": torch.sub,
    "Tanh": torch.tanh,
    "Unsqueeze": lambda x, axes: x[:, :, None, None],
    "Where": torch.where,
}


class Teacher:
    def __init__(self, path: Path, device: torch.device) -> None:
        """`path` is a KataGo model file."""
        try:
            graph = build(read_model(path)).graph
        except BadNetwork as error:
            raise BadNetwork(f"cannot use {path} as a teacher: {error}") from None
        self.device = device
        self._board_type = labelling_type(device)
        self._constants = {
            each.name: self._placed(torch.tensor(numpy_helper.to_array(each)))
            for each in graph.initializer
        }
        self._wanted = [*OUTPUTS, *(_last_hidden_layer(graph, head) for head in HEADS)]
        self._nodes = [(node, attributes_of(node)) for node in graph.node]
        self._last_reader = {name: node.name for node in graph.node for name in node.input}

        sample = [each for each in load_positions() if each[0].shape[2:] == (19, 19)]
        spatial, globals_ = (
            torch.from_numpy(np.concatenate(part)).to(device)
            for part in zip(*sample[:HINT_SAMPLE], strict=True)
        )
        hints = self._run(spatial, globals_).hints.float()
        variance, self._hint_mean = torch.var_mean(hints, (0, 1, 2))
        self._hint_scale = (variance + QUIET_HINTS * variance.mean()).rsqrt()
        self.hints = len(variance) // len(HEADS)  # for each head

    def label(self, planes: Tensor, globals_: Tensor) -> Answers:
        """The answers for features with channels last. Each hint varies by about 1."""
        answers = self._run(planes.permute(0, 3, 1, 2), globals_)
        return answers._replace(hints=((answers.hints - self._hint_mean) * self._hint_scale).half())

    def _run(self, spatial: Tensor, globals_: Tensor) -> Answers:
        known = {"spatial": self._placed(spatial), "globals": globals_} | self._constants
        for node, attributes in self._nodes:
            result = OPERATORS[node.op_type](*(known[name] for name in node.input), **attributes)
            known[node.output[0]] = result.to(self._board_type) if result.ndim == 4 else result
            for name in node.input:
                if self._last_reader[name] == node.name and name not in self._wanted:
                    known.pop(name, None)
        *outputs, for_policy, for_value = (known[name] for name in self._wanted)
        each = min(for_policy.shape[1], for_value.shape[1])
        hints = torch.cat([for_policy[:, :each], for_value[:, :each]], 1).permute(0, 2, 3, 1)
        return Answers._make([*(output.float() for output in outputs), hints])

    def _placed(self, tensor: Tensor) -> Tensor:
        """Boards and filters get the device's fastest form. Single numbers stay on the CPU."""
        if tensor.ndim == 4:
            return tensor.to(self.device, self._board_type, memory_format=torch.channels_last)
        return tensor.to(self.device) if tensor.ndim else tensor


def _last_hidden_layer(graph: onnx.GraphProto, output: str) -> str:
    makers = {name: node for node in graph.node for name in node.output}
    node = makers[output]
    while node.op_type != "Conv":
        node = makers[node.input[0]]
    return str(node.input[0])
