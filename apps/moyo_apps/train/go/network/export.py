"""Write the student as ONNX, in the form that the runtime turns into int8."""

import numpy as np
import onnx
from torch import Tensor, nn

from moyo_apps.train.go.network import patterns
from moyo_apps.train.go.network.student import (
    HEAD,
    SCORE_UNIT,
    WIN_AND_LOSS,
    WORTH_UNIT,
    Block,
    Conv,
    Pooling,
    Student,
    ValueHead,
)
from moyo_helpers.go.network import layers
from moyo_helpers.go.network.features import KOMI, KOMI_UNIT
from moyo_helpers.go.network.graph import BOARD_AXES, Builder


def to_onnx(student: Student) -> onnx.ModelProto:
    builder = Builder()
    x = builder.conv("spatial", _conv(student.spatial))
    x = builder.add_to_every_point(x, builder.dense("globals", _dense(student.globals)))
    x = builder.op("Add", x, _pattern_vectors(builder, student))
    relu = _relu(len(student.spatial.bias))
    for block in student.blocks:
        assert isinstance(block, Block)
        y = builder.norm(x, relu)
        if block.pooling:
            y, _ = builder.conv_pooling_norm(y, _conv(block.conv1), _pooling(block.pooling), relu)
        else:
            y = builder.conv_norm(y, _conv(block.conv1), relu)
        x = builder.op("Add", x, builder.conv(y, _conv(block.conv2)))
    x = builder.norm(x, relu)
    builder.policy_head(x, _policy_head(student))
    _value_head(builder, x, student.value_head)
    return builder.model()


def _pattern_vectors(builder: Builder, student: Student) -> str:
    planes = builder.op("Gather", "spatial", builder.constant(patterns.PLANES, np.int64), axis=1)
    codes = builder.conv(planes, layers.Conv(patterns.CODE_FILTER))
    codes = builder.op("Squeeze", codes, builder.constant([1], np.int64))
    # Some providers convolve with rounding errors, and Cast truncates.
    codes = builder.op("Add", codes, builder.constant(0.5))
    codes = builder.op("Cast", codes, to=onnx.TensorProto.INT32)
    numbers = builder.op("Gather", builder.constant(patterns.numbers(), np.int32), codes)
    vectors = builder.op("Gather", builder.constant(_array(student.patterns)), numbers)
    return builder.op("Transpose", vectors, perm=(0, 3, 1, 2))


def _policy_head(student: Student) -> layers.PolicyHead:
    return layers.PolicyHead(
        _pointwise(student.policy_conv),
        _pooling(student.policy_pooling),
        _relu(HEAD),
        _pointwise(student.policy),
        (_dense(student.passing),),
    )


def _value_head(builder: Builder, x: str, head: ValueHead) -> None:
    """`ValueHead.forward`, step for step."""
    op, constant = builder.op, builder.constant

    def columns(rows: str, *numbers: int) -> str:
        return op("Gather", rows, constant(numbers, np.int64), axis=1)

    def dense(rows: str, linear: nn.Linear) -> str:
        return builder.dense(rows, _dense(linear))

    area = op("ReduceProd", op("Cast", op("Shape", "spatial", start=2), to=onnx.TensorProto.FLOAT))
    x = builder.conv_norm(x, _pointwise(head.conv), _relu(HEAD))
    ownership = op("Tanh", builder.conv(x, _pointwise(head.ownership)))
    op("Squeeze", ownership, constant([1], np.int64), output="ownership")
    pooled = builder.pool(x, for_value=True)
    worth = op("Mul", dense(columns(pooled, *range(HEAD)), head.worth), constant(WORTH_UNIT))
    share = op("Add", op("ReduceMean", ownership, axes=BOARD_AXES, keepdims=0), worth)
    komi = op("Mul", columns("globals", KOMI), constant(KOMI_UNIT))
    count = op("Add", op("Mul", share, area), komi)
    hidden = op("Relu", dense(op("Concat", pooled, "globals", axis=1), head.hidden))
    raw = dense(hidden, head.score)
    leads = op("Add", count, op("Mul", columns(raw, 0, 1), constant(SCORE_UNIT)))
    deviation = op("Mul", op("Softplus", columns(raw, 2)), constant(SCORE_UNIT))
    op("Concat", leads, deviation, axis=1, output="score")
    sureness = op("Div", op("Exp", dense(hidden, head.sureness)), op("Sqrt", area))
    odds = op("Asinh", op("Mul", columns(leads, 0), sureness))
    op("Add", dense(hidden, head.value), op("Mul", odds, constant(WIN_AND_LOSS)), output="value")


def _pooling(pooling: Pooling) -> layers.Pooling:
    relu = _relu(pooling.conv.out_features)
    return layers.Pooling(_pointwise(pooling.conv), relu, _dense(pooling.dense))


def _conv(conv: Conv) -> layers.Conv:
    return layers.Conv(_array(conv.filters()), _array(conv.bias), (conv.dilation, conv.dilation))


def _pointwise(linear: nn.Linear) -> layers.Conv:
    return layers.Conv(_array(linear.weight)[:, :, None, None], _dense(linear).bias)


def _dense(linear: nn.Linear) -> layers.Dense:
    return layers.Dense(
        _array(linear.weight).T, None if linear.bias is None else _array(linear.bias)
    )


def _relu(channels: int) -> layers.Norm:
    return layers.Norm(np.ones(channels, np.float32), np.zeros(channels, np.float32))


def _array(tensor: Tensor) -> layers.Floats:
    return tensor.detach().cpu().contiguous().numpy()
