"""The search as Python uses it: one position, any number of questions, and then the footprint."""

import threading
from typing import NamedTuple, Self

import numpy as np

from moyo.games.base import Move, Point
from moyo.games.go.board import Board
from moyo.games.go.footprint import for_kernel
from moyo.games.go.grid import Grid
from moyo.games.go.points import EMPTY, NOWHERE, PASS
from moyo.kernels import allocate, allocate_many
from moyo_helpers.go.reading.candidates import MOST_LIBERTIES
from moyo_helpers.go.reading.proof import solve
from moyo_helpers.go.reading.sight import begin, mark_footprint
from moyo_helpers.go.reading.tree import DEEPEST, MOST_NODES, Search


class Verdict(NamedTuple):
    wins: bool  # for the side that moves first; an unfinished reading counts for the defender
    finished: bool
    needs_ko: bool  # the loser might do better with ko threats
    nodes: int
    line: tuple[Move, ...]


class _Workspace(threading.local):
    """Large, but memory is taken only as far as a reading fills it."""

    def __init__(self) -> None:
        self.search = allocate(Search)
        self.sight, self.line = self.search.sight, self.search.line
        self.grids = allocate_many(Grid, DEEPEST + 1)


_workspace = _Workspace()


class Reader:
    """A context in which to read about one chain. A thread has one open at a time."""

    def __init__(self, view: Board, target: int, enough_liberties: int) -> None:
        self._target, self._enough = target, enough_liberties
        self._board, self._footprint = for_kernel(view)
        self._stones = np.frombuffer(self._board.stones, np.uint8)
        if target not in view or view[target] == EMPTY:
            raise ValueError("there is no stone to read about")
        if not 3 <= enough_liberties <= MOST_LIBERTIES:
            raise ValueError(f"a chain can count as safe with 3 to {MOST_LIBERTIES} liberties")

    def __enter__(self) -> Self:
        board = self._board
        begin(_workspace.sight, self._stones, board.to_move, board.ko or NOWHERE, self._enough)
        return self

    def __exit__(self, *_: object) -> None:
        mark_footprint(_workspace.sight, self._footprint)

    def read(
        self,
        first: int,
        nodes: int,
        quiet_moves: int,
        *,
        ko_master: int = EMPTY,
        threats: int = 0,
        extra_stone: int = PASS,
    ) -> Verdict:
        """With no quiet moves, it reads a plain ladder."""
        work, budget = _workspace, min(max(nodes, 1), MOST_NODES)
        terms = (extra_stone, budget, quiet_moves, ko_master, threats)
        *findings, length = solve(work.search, work.grids, self._target, first, *terms)
        return Verdict(*findings, tuple(work.line[:length].tolist()))

    def empty_points_seen(self) -> list[Point]:
        seen: list[Point] = np.flatnonzero(
            _workspace.sight.looked & (self._stones == EMPTY)
        ).tolist()
        return seen
