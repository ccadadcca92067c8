"""Read a student back from its ONNX file, so that it can go on learning.

Where each weight lands in the file is found by exporting students whose weights are labels, so the
layout is written only once, in `export`.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from moyo.errors import MoyoError
from moyo_apps.train.go.network.export import to_onnx
from moyo_apps.train.go.network.settings import Shape
from moyo_apps.train.go.network.student import Student
from moyo_helpers.go.network.layers import Floats
from moyo_helpers.go.network.onnx_file import read_onnx
from moyo_helpers.go.network.surgery import find_layers


def read_student(path: Path, hints: int) -> Student:
    """Files hold no hint layers. They start at zero, so that they do not disturb the rest."""
    try:
        model = read_onnx(path)
        student = Student(_shape_of(model), hints)
        _take_weights(student, _constants(model))
    except MoyoError as error:
        raise MoyoError(f"cannot start from {path}: {error}") from None
    return student


def _shape_of(model: onnx.ModelProto) -> Shape:
    shapes = [layer.weight.shape for layer in find_layers(model).values()]
    channels = shapes[0][0] if shapes else 1
    return Shape(shapes.count((channels, channels, 3, 3)) // 2, channels)


@torch.no_grad()
def _take_weights(student: Student, saved: dict[str, Floats]) -> None:
    weights = [weight.view(-1) for weight in student.parameters()]

    def exported(label: Callable[[int], Tensor]) -> dict[str, Floats]:
        for number, weight in enumerate(weights):
            weight.copy_(label(number))
        return _constants(to_onnx(student))

    owners = exported(lambda number: torch.tensor(~number))  # negative, so unlike any place
    places = exported(lambda number: torch.arange(len(weights[number])))
    for weight in weights:
        weight.zero_()
    for name, owner in owners.items():
        if np.array_equal(owner, places[name]):  # a constant that is no weight
            continue
        if name not in saved or saved[name].shape != owner.shape:
            raise MoyoError("it was not made by `moyo train network`")
        place = torch.tensor(places[name]).long()
        weights[~int(owner.flat[0])][place] = torch.tensor(saved[name])


def _constants(model: onnx.ModelProto) -> dict[str, Floats]:
    return {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
