"""The position as the evaluator is shown it.

An evaluation costs in proportion to the area, so all that is far from the fight is cut off. Komi
is set to make the game even, since a side that is far ahead or behind plays slackly. The rules
count area, under which it costs nothing to capture dead stones.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, cast

import numpy as np

from moyo.games.base import Edit, opponent
from moyo.games.go.board import Board
from moyo.games.go.leaf import Leaves, leaves_of
from moyo.games.go.points import BLACK, MAX_SIZE, PASS, coordinates, point_at
from moyo.games.go.rules import Ko

Evaluate = Callable[[Leaves], None]

MARGIN = 3  # empty lines that are kept
GAP = 4  # lines: stones that are further than this from the fight's take no part in it
FIXED_COST = 30  # of an evaluation, in points of area
KOMI_ROUNDS = 2  # a large lead is misjudged, so it is corrected again


class Arena(NamedTuple):
    board: Board  # with its own numbers for the points
    shift: int  # from a point here to the same point of the real board
    root: Leaves  # just one
    evaluate: Evaluate

    def outside(self, move: int) -> int:
        return move if move == PASS else move + self.shift

    def affords(self, visits: int) -> int:
        """The visits here that take as long as these do on a full board."""
        area = self.board.width * self.board.height
        return visits * (MAX_SIZE**2 + FIXED_COST) // (area + FIXED_COST)


def arena_for(board: Board, evaluate: Evaluate, stones: Collection[int]) -> Arena:
    """With these stones, and those that lead to them by short gaps."""
    kept = _cluster(board, stones)
    columns, rows = zip(*map(coordinates, kept), strict=True)
    (left, width), (bottom, height) = _span(columns, board.width), _span(rows, board.height)
    shift = point_at(left, bottom) - point_at(0, 0)
    empty = Board.empty(board.setup._replace(width=width, height=height, handicap=0))
    cut = empty.after(Edit(tuple((p - shift, board[p]) for p in kept), board.to_move))
    leaves = leaves_of([cut, cut.with_turn(opponent(cut.to_move))])
    leaves.ko_rule, leaves.territory = Ko.SIMPLE, False
    leaves.suicide, leaves.removes_dead = False, True
    if board.ko and set(board.neighbours(board.ko)) <= set(kept):
        leaves.grid.ko[0], leaves.legal[0, board.ko - shift] = board.ko - shift, False
    sign, area = 1 if cut.to_move == BLACK else -1, width * height
    for _ in range(KOMI_ROUNDS):
        evaluate(leaves)
        lead = np.nan_to_num(sign * (leaves.score[0] - leaves.score[1]) / 2)
        leaves.komi = np.clip(leaves.komi + np.round(lead), -area, area)
    return Arena(cut, shift, cast(Leaves, leaves[:1]), evaluate)


def _cluster(board: Board, stones: Collection[int]) -> list[int]:
    every = np.array(list(board.pieces()))
    places = np.array([coordinates(stone) for stone in every])
    is_near, is_kept = abs(places[:, None] - places).max(2) <= GAP, np.isin(every, list(stones))
    while ((wider := is_near[is_kept].any(0)) != is_kept).any():
        is_kept = wider
    return [int(stone) for stone in every[is_kept]]


def _span(lines: Sequence[int], size: int) -> tuple[int, int]:
    """The first line to keep, and how many."""
    first = max(min(lines) - MARGIN, 0)
    return first, min(max(lines) + MARGIN + 1, size) - first
