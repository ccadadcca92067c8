"""The search as Python uses it: one position, any number of questions, and then the footprint."""

from typing import Annotated, Any, NamedTuple, Self, TypeVar

import numpy as np
from annotated_types import Interval

from moyo import InChecks
from moyo.errors import MoyoError
from moyo.games.base import Move, Point
from moyo.games.go.board import Board
from moyo.games.go.footprint import for_kernel
from moyo.games.go.grid import Grid
from moyo.games.go.points import BLACK, EMPTY, NOWHERE, PASS, WHITE
from moyo.kernels import allocate, allocate_many
from moyo.kernels.structs import allocate_large
from moyo_helpers.go.tactics.proof import Solver
from moyo_helpers.go.tactics.sight import begin, mark_footprint
from moyo_helpers.go.tactics.tree import DEEPEST, MOST_NODES, ROOT, Search

G = TypeVar("G")
Nodes = Annotated[int, Interval(ge=1, le=MOST_NODES), InChecks(500)]  # for options
# Seconds, for a module whose questions read deeply. They take a few, but far more on a slow machine
# or with a large network, and their budgets end them.
TIME_LIMIT = 300

_FEWEST_ENOUGH = 3
_SIDES = (BLACK, WHITE)


class Terms(NamedTuple):
    """How one reading is made."""

    first: int  # the side that moves first
    nodes: int
    allowance: int = 0  # which the goal spends, by giving its edges a cost
    plenty: int = DEEPEST  # lines with at least this allowance left count as having the same
    favoured: int = BLACK  # wins a line that grows too long, and an unfinished reading
    deepest: int = DEEPEST
    ko_master: int = EMPTY
    threats: int = 0
    thorough: int = EMPTY  # the side that tries every legal move, unless a node is complete
    only_move: int = NOWHERE  # the first side's, if it has no choice
    extra_stone: int = PASS  # put down before the reading starts
    extra_colour: int = BLACK


class Verdict(NamedTuple):
    wins: bool  # for the side that moves first; an unfinished reading counts for the favoured side
    finished: bool
    proved: bool  # against every legal move of the loser, though not against its ko threats
    needs_ko: bool  # the loser might do better with ko threats
    nodes: int
    line: tuple[Move, ...]
    lean: float  # in bits: how much nearer a win is than a loss; infinite once finished


class Branch(NamedTuple):
    """A move in the graph of the last reading."""

    move: Move
    wins: bool | None  # for its player; None if it is not settled
    work: int  # the nodes that were spent on it
    node: int  # where it leads, for `branches`; 0 if it was never tried


class _Workspace:
    """Large, but memory is taken only as far as a reading fills it."""

    def __init__(self) -> None:
        self.search = allocate(Search)
        self.sight, self.line = self.search.sight, self.search.line
        self.grids = allocate_many(Grid, DEEPEST + 1)
        self.goals: dict[type, Any] = {}


_idle: list[_Workspace] = []  # so there are only as many as readings have run at once


class Reader:
    """A context in which to read one position. Leaving it marks the view's footprint."""

    def __init__(self, view: Board, enough_liberties: int) -> None:
        if enough_liberties < _FEWEST_ENOUGH:
            raise MoyoError(f"a reader counts at least {_FEWEST_ENOUGH} liberties")
        self._enough = enough_liberties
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

    @property
    def search(self) -> Search:
        """For a goal's own kernels. `search.sight.start` is the position."""
        return self._work.search

    def goal(self, struct: type[G]) -> G:
        """A struct for a goal's use. It holds whatever an earlier reading left in it."""
        if struct not in self._work.goals:
            self._work.goals[struct] = allocate_large(struct)
        found: G = self._work.goals[struct]
        return found

    def read(self, solver: Solver, goal: object, terms: Terms) -> Verdict:
        self._check(terms)
        work = self._work
        found = solver(work.search, goal, work.grids, (*terms,))
        return Verdict(*found[:5], tuple(work.line[: found[5]].tolist()), found[6])

    def _check(self, terms: Terms) -> None:
        if not (1 <= terms.nodes <= MOST_NODES and 0 <= terms.deepest <= DEEPEST):
            raise MoyoError(f"a reading has 1 to {MOST_NODES} nodes and up to {DEEPEST} moves")
        if not (terms.first in _SIDES and terms.favoured in _SIDES):
            raise MoyoError("a reading is between Black and White")
        if terms.only_move != NOWHERE or terms.extra_stone != PASS:
            for point in {terms.only_move, terms.extra_stone} - {PASS, NOWHERE}:
                if point not in self._board or self._board[point] != EMPTY:
                    raise MoyoError("a move must be on an empty point")
            if terms.extra_colour not in _SIDES or terms.only_move == terms.extra_stone != PASS:
                raise MoyoError("the extra stone needs a colour, and a point of its own")

    def branches(self, node: int = ROOT) -> list[Branch]:
        """The moves of a node of the last reading, in the order in which the goal gave them."""
        search: Any = self._work.search
        edges = slice(search["edge_start"][node], search["edge_end"][node])
        moves, children = search["move"][edges].tolist(), search["child"][edges]
        numbers = (search[name][children].tolist() for name in ("win", "loss", "work"))
        return [
            Branch(move, None, 0, 0)
            if not child
            else Branch(move, None if win and loss else not loss, work, child)
            for move, child, win, loss, work in zip(moves, children.tolist(), *numbers, strict=True)
        ]

    def empty_points_seen(self) -> list[Point]:
        seen = np.flatnonzero(self._work.sight.looked & (self._stones == EMPTY))
        return [Point(point) for point in seen.tolist()]


def owner_of(view: Board, *stones: int) -> int:
    """The stones' colour. Points that a caller names go through this before any kernel."""
    if any(stone not in view or view[stone] == EMPTY for stone in stones):
        raise MoyoError("there is no stone to read about")
    if any(view[stone] != view[stones[0]] for stone in stones[1:]):
        raise MoyoError("vertices must have same color")  # as GNU Go words it
    return view[stones[0]]
