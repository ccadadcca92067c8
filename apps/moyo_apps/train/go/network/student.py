"""The network that learns: a small residual tower with channels last.

It has no batch norm, which would slow a CPU down and mix up the board sizes.
Each block starts near the identity instead, and Muon keeps the weights in proportion.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from moyo_apps.train.go.network import patterns
from moyo_apps.train.go.network.devices import fused
from moyo_apps.train.go.network.settings import Shape
from moyo_helpers.go.network.contract import GLOBAL_FEATURES, SPATIAL_FEATURES
from moyo_helpers.go.network.features import KOMI, KOMI_UNIT
from moyo_helpers.go.network.graph import MEAN_SQUARED_SIZE, MIDDLE_SIZE, SIZE_UNIT

POOLED = 16  # channels that are pooled over the board
HEAD = 32
VALUE_HIDDEN = 96
SCORE_UNIT = 20.0  # points
WORTH_UNIT = 0.2
WIN_AND_LOSS = (1.0, -1.0, 0.0)
LOUD_START, QUIET_START = 2.0, 0.1  # initial gains: the inputs are sparse, and blocks add up
BOARD_AXES = (1, 2)


class Answers(NamedTuple):
    policy: Tensor
    value: Tensor
    score: Tensor
    ownership: Tensor
    hints: Tensor  # guesses at the teacher's hidden layers, which only training uses


class Conv(nn.Module):
    """A 3x3 convolution whose weights are a matrix, as Muon needs. Its user adds the bias."""

    def __init__(self, inputs: int, outputs: int, gain: float, dilation: int = 1) -> None:
        super().__init__()
        self.weight = nn.Parameter(nn.init.orthogonal_(torch.empty(outputs, 9 * inputs), gain))
        self.bias = nn.Parameter(torch.zeros(outputs))
        self.dilation = dilation

    def filters(self) -> Tensor:
        """As [out, in, 3, 3]."""
        return self.weight.view(len(self.weight), 3, 3, -1).permute(0, 3, 1, 2)

    def forward(self, x: Tensor) -> Tensor:
        x = x.permute(0, 3, 1, 2)
        x = functional.conv2d(x, self.filters(), None, 1, self.dilation, self.dilation)
        return x.permute(0, 2, 3, 1)


@fused
def _activated(points: Tensor, bias: Tensor) -> Tensor:
    return (points + bias.to(points.dtype)).relu()


@fused
def _joined(trunk: Tensor, change: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
    trunk = trunk + change + bias.to(trunk.dtype)
    return trunk, trunk.relu()


def _add_to_trunk(trunk: Tensor, change: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
    """The new trunk, before and after its activation."""
    joined, active = _joined(trunk.flatten(0, 2), change.flatten(0, 2), bias)
    return joined.view_as(trunk), active.view_as(trunk)


class Pooling(nn.Module):
    """The whole board in a few numbers."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.conv = nn.Linear(inputs, POOLED)
        self.dense = nn.Linear(3 * POOLED, outputs, bias=False)

    def pool(self, x: Tensor) -> Tensor:
        x = self.conv(x).relu()
        mean, peak = x.mean(BOARD_AXES), x.flatten(*BOARD_AXES).max(1).values
        return torch.cat([mean, mean * _size(x), peak], 1)

    def bias(self, pooled: Tensor) -> Tensor:
        bias: Tensor = self.dense(pooled)[:, None, None]
        return bias


class Block(nn.Module):
    def __init__(self, channels: int, number: int) -> None:
        """Blocks take turns: one is plain, the next sees the whole board, the third reaches far."""
        super().__init__()
        self.conv1 = Conv(channels, channels, 1.0, dilation=2 if number % 3 == 2 else 1)
        self.conv2 = Conv(channels, channels, QUIET_START)
        self.pooling = Pooling(channels, channels) if number % 3 == 1 else None

    def forward(self, x: Tensor, active: Tensor) -> tuple[Tensor, Tensor]:
        y = self.conv1(active)
        if self.pooling:
            y = y + self.pooling.bias(self.pooling.pool(active))
        y = _activated(y.flatten(0, 2), self.conv1.bias).view_as(y)
        return _add_to_trunk(x, self.conv2(y), self.conv2.bias)


class ValueHead(nn.Module):
    """The lead corrects a count of the board, and the odds of winning lean on the lead."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.conv = nn.Linear(channels, HEAD)
        self.ownership = nn.Linear(HEAD, 1)
        self.worth = nn.Linear(HEAD, 1, bias=False)  # of a point, beyond its ownership
        self.hidden = nn.Linear(3 * HEAD + GLOBAL_FEATURES, VALUE_HIDDEN)
        self.score = nn.Linear(VALUE_HIDDEN, 3)
        self.sureness = nn.Linear(VALUE_HIDDEN, 1)
        self.value = nn.Linear(VALUE_HIDDEN, 3)
        self.win_and_loss = nn.Buffer(torch.tensor(WIN_AND_LOSS), persistent=False)

    def forward(self, x: Tensor, globals_: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Value, score and ownership, from the activated output of `conv`."""
        area, size, mean = x.shape[1] * x.shape[2], _size(x), x.mean(BOARD_AXES)
        ownership = self.ownership(x).tanh()
        count = area * (ownership.mean(BOARD_AXES) + WORTH_UNIT * self.worth(mean))
        count = count + KOMI_UNIT * globals_[:, KOMI, None]
        pooled = [mean, mean * size, mean * (size**2 - MEAN_SQUARED_SIZE), globals_]
        hidden = self.hidden(torch.cat(pooled, 1)).relu()
        corrections, deviation = self.score(hidden).split(2, 1)
        leads = count + SCORE_UNIT * corrections
        score = torch.cat([leads, SCORE_UNIT * functional.softplus(deviation)], 1)
        odds = torch.asinh(leads[:, :1] * self.sureness(hidden).exp() / area**0.5)
        return self.value(hidden) + odds * self.win_and_loss, score, ownership[..., 0]


class Student(nn.Module):
    def __init__(self, shape: Shape, hints: int) -> None:
        """`hints` is how many the teacher gives for each head."""
        super().__init__()
        channels = shape.channels
        self.spatial = Conv(SPATIAL_FEATURES, channels, LOUD_START)
        self.globals = nn.Linear(GLOBAL_FEATURES, channels, bias=False)
        self.patterns = nn.Parameter(torch.zeros(patterns.numbers().max() + 1, channels))
        self.blocks = nn.ModuleList(Block(channels, number) for number in range(shape.blocks))
        self.policy_conv = nn.Linear(channels, HEAD)
        self.policy_pooling = Pooling(channels, HEAD)
        self.policy = nn.Linear(HEAD, 1, bias=False)
        self.passing = nn.Linear(3 * POOLED, 1)
        self.value_head = ValueHead(channels)
        self.policy_hints = nn.Linear(HEAD, hints)
        self.value_hints = nn.Linear(HEAD, hints)

    def forward(self, planes: Tensor, globals_: Tensor, numbers: Tensor) -> Answers:
        """`numbers` are the points' patterns."""
        x = self.spatial(planes.float()) + self.globals(globals_)[:, None, None]
        vectors = self.patterns.index_select(0, numbers.flatten()).to(x.dtype).view_as(x)
        trunk, x = _add_to_trunk(x, vectors, self.spatial.bias)
        for block in self.blocks:
            trunk, x = block(trunk, x)
        pooled = self.policy_pooling.pool(x)
        for_policy = (self.policy_conv(x) + self.policy_pooling.bias(pooled)).relu()
        for_value = self.value_head.conv(x).relu()
        hints = torch.cat([self.policy_hints(for_policy), self.value_hints(for_value)], 3)
        with torch.autocast(x.device.type, enabled=False):  # half a point needs more than 8 bits
            points = self.policy(for_policy.float()).flatten(1)
            policy = torch.cat([points, self.passing(pooled.float())], 1)
            value, score, ownership = self.value_head(for_value.float(), globals_)
        return Answers(policy, value, score, ownership, hints)


def _size(x: Tensor) -> float:
    return float(((x.shape[1] * x.shape[2]) ** 0.5 - MIDDLE_SIZE) * SIZE_UNIT)
