"""The search as Python uses it: one position, any number of questions, and then the footprint."""

from typing import NamedTuple, Self

import numpy as np

from moyo.errors import MoyoError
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

_FEWEST_ENOUGH = 3


class Verdict(NamedTuple):
    wins: bool  # for the side that moves first; an unfinished reading counts for the defender
    finished: bool
    needs_ko: bool  # the loser might do better with ko threats
    nodes: int
    line: tuple[Move, ...]


class _Workspace:
    """Large, but memory is taken only as far as a reading fills it."""

    def __init__(self) -> None:
        self.search = allocate(Search)
        self.sight, self.line = self.search.sight, self.search.line
        self.grids = allocate_many(Grid, DEEPEST + 1)


_idle: list[_Workspace] = []  # so there are only as many as readings have run at once


class Reader:
    """A context in which to read about one chain. Leaving it marks the view's footprint."""

    def __init__(self, view: Board, target: int, enough_liberties: int) -> None:
        if target not in view or view[target] == EMPTY:
            raise MoyoError("there is no stone to read about")
        if not _FEWEST_ENOUGH <= enough_liberties <= MOST_LIBERTIES:
            raise MoyoError(f"a safe chain has {_FEWEST_ENOUGH} to {MOST_LIBERTIES} liberties")
        self._target, self._enough = target, enough_liberties
        self._board, self._footprint = for_kernel(view)
        self._stones = np.frombuffer(self._board.stones, np.uint8)

    def __enter__(self) -> Self:
        try:
            self._work = _idle.pop()
        except IndexError:
            self._work = _Workspace()
        board = self._board
        begin(self._work.sight, self._stones, board.to_move, board.ko or NOWHERE, self._enough)
        return self

    def __exit__(self, *_: object) -> None:
        mark_footprint(self._work.sight, self._footprint)
        _idle.append(self._work)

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
        """With no quiet moves, it reads a plain ladder. `extra_stone` is the defender's."""
        work, budget = self._work, min(max(nodes, 1), MOST_NODES)
        terms = (self._target, first, extra_stone, budget, quiet_moves, ko_master, threats)
        wins, finished, needs_ko, spent, length = solve(work.search, work.grids, *terms)
        return Verdict(wins, finished, needs_ko, spent, tuple(work.line[:length].tolist()))

    def empty_points_seen(self) -> list[Point]:
        seen = np.flatnonzero(self._work.sight.looked & (self._stones == EMPTY))
        return [Point(point) for point in seen.tolist()]
