"""The board of any grid game."""

from collections.abc import Callable, Iterable
from typing import Any, Self

import numpy as np

from moyo.blackboard.types import FIRST_NUMBER, module_type
from moyo.errors import BadPlugin, IllegalMove
from moyo.games.base import (
    FIRST,
    NOBODY,
    SECOND,
    Edit,
    Point,
    Position,
    Result,
    Setup,
    Step,
    opponent,
)
from moyo.games.grid.points import POINTS, destination_of, ends_of, name_of, point_at
from moyo.games.grid.rules import FAMILY, MOST_MOVES, Cells, Grid, Rules
from moyo.kernels import dtype_of


class Board(Position):
    """The pieces, whose turn it is, and the moves that led here."""

    __slots__ = ("_moves", "grid", "rules")

    grid: Any  # a Grid, which never changes
    rules: Rules
    _moves: tuple[int, ...] | None

    @classmethod
    def start(cls, setup: Setup, rules: Rules, cells: Cells) -> Self:
        board = cls(setup, None, None, FIRST)
        board.rules, board._moves = rules, None
        grid = board.grid = np.zeros(1, dtype_of(Grid))[0]
        grid["height"], grid["width"], grid["side"] = setup.height, setup.width, FIRST
        grid["cells"][: setup.height, : setup.width] = cells
        return board

    @property
    def cells(self) -> Cells:
        """A copy, by row and column."""
        return np.array(self.grid["cells"][: self.setup.height, : self.setup.width])

    @property
    def winner(self) -> int:
        """NOBODY while play goes on, and in a draw."""
        is_stuck = not self.grid["winner"] and self.rules.stuck_loses and self.over
        return opponent(self.to_move) if is_stuck else int(self.grid["winner"])

    def __contains__(self, point: int) -> bool:
        return point < POINTS and self._fits(point)

    def _fits(self, move: int) -> bool:
        _, width, height, *_ = self.setup
        return all(0 <= row < height and column < width for row, column in ends_of(move))

    def pieces(self) -> dict[Point, int]:
        return {Point(point_at(*at)): int(side) for at, side in np.ndenumerate(self.cells) if side}

    def legal_moves(self) -> tuple[int, ...]:
        if self._moves is None:
            listed = np.empty(MOST_MOVES, np.int32)
            count = (
                0 if self.grid["winner"] else self._apply(self.rules.list_moves, self.grid, listed)
            )
            moves = tuple(listed[:count].tolist())
            if not all(map(self._fits, moves)):
                raise BadPlugin(f"the rules of {self.setup.game} offer a move off the board")
            self._moves = moves
        return self._moves

    def check(self, move: int) -> None:
        if self.over:
            raise IllegalMove("the game is over")
        if not self._fits(move):
            raise IllegalMove("the move is off the board")
        if move not in self.legal_moves():
            raise IllegalMove(f"the rules do not allow {name_of(move)}")

    def after(self, step: Step) -> Self:
        grid = self.grid.copy()
        if isinstance(step, Edit):
            self._edit(grid, step)
        elif step.side != self.to_move:
            raise IllegalMove("it is the other side's turn")
        else:
            self.check(step.move)
            self._apply(self.rules.advance, grid, step.move)
        board = type(self)(self.setup, self, step, int(grid["side"]))
        board.grid, board.rules, board._moves = grid, self.rules, None
        return board

    def _apply(self, rule: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return rule(*arguments)
        except Exception as error:  # most often, the author's kernel does not compile
            raise BadPlugin(f"the rules of {self.setup.game} fail: {error}") from error

    def _edit(self, grid: Any, edit: Edit) -> None:
        if edit.to_move not in (None, FIRST, SECOND):
            raise IllegalMove(f"there is no side {edit.to_move}")
        grid["side"] = edit.to_move or self.to_move
        for point, side in edit.pieces:
            if point not in self or side not in (NOBODY, FIRST, SECOND):
                raise IllegalMove("a setup piece is off the board")
            grid["cells"][destination_of(point)], grid["winner"] = side, NOBODY

    @property
    def over(self) -> bool:
        return not self.legal_moves()

    def result(self, dead: Iterable[int] = ()) -> Result:
        return Result(self.winner)


module_type(FIRST_NUMBER, game=FAMILY)(Board)
