"""A stranger's types, with implementations that are right, wrong, slow, greedy and fatal."""

import ctypes
import time
from typing import NamedTuple

import numpy as np

from moyo import (
    RatedMove,
    Stone,
    Unspoken,
    helper_type,
    implements,
    kernel,
    module_type,
    question,
)
from moyo.games.go import Board, parse_point


class Count(NamedTuple):
    liberties: int
    nodes: Unspoken[int] = 0


@helper_type()
class Bias(NamedTuple):
    amount: int


@implements(Bias)
def fair() -> Bias:
    return Bias(0)


@implements(Bias)
def generous() -> Bias:
    return Bias(1)


@helper_type()
class Diary:
    def __init__(self) -> None:
        self.seen: list[int] = []

    def forget(self) -> None:
        self.seen.clear()


@implements(Diary, default=True)
def diary() -> Diary:
    return Diary()


@module_type(150)
class Groundwork:
    stones: int


@implements(Groundwork)
def counted(board: Board, *, pause: float = 0.0, most: int = 361) -> Groundwork:
    time.sleep(pause)
    return Groundwork(min(len(board.pieces()), most))


@module_type(160)
class Breath:
    advice: tuple[RatedMove, ...] = (RatedMove(parse_point("A1"), 1.0),)

    @question
    def breath(self, stone: Stone) -> Count:
        raise NotImplementedError

    @question
    def gasp(self, stone: Stone) -> int:
        raise NotImplementedError


@implements(Breath.breath)
def exact(stone: Stone, board: Board, groundwork: Groundwork, bias: Bias, diary: Diary) -> Count:
    diary.seen.append(stone)  # so its nodes show whether each case starts from scratch
    return Count(len(board.liberties(stone)) + bias.amount, nodes=7 * len(diary.seen))


@kernel
def spin(flag):
    while flag[0] == 0:
        flag[1] += 1


@implements(Breath.breath)
def guess(stone: Stone, *, always: int = 4, megabytes: int = 0) -> Count:
    np.ones(megabytes * 10**6, np.uint8)
    return Count(always)


@implements(Breath.breath)
def fragile(stone: Stone, board: Board) -> Count:
    if stone == parse_point("A1"):
        ctypes.string_at(0)
    if stone == parse_point("E1"):
        spin(np.zeros(2, np.int64))
    if stone == parse_point("C3"):
        raise ValueError("<script>oh no</script>")
    return Count(len(board.liberties(stone)))
