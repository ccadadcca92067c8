"""The board that authors and scripts use: immutable, and in the players' own words."""

import functools
import threading
from collections.abc import Iterable
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.types import FIRST_NUMBER, module_type
from moyo.errors import IllegalMove
from moyo.games.base import Edit, Point, Position, Result, Setup, Step, Turn, opponent
from moyo.games.go.grid import Grid, hash_after, is_legal, play, set_up
from moyo.games.go.points import (
    BLACK,
    EDGE,
    EMPTY,
    NOWHERE,
    PASS,
    POINTS,
    STEPS,
    WHITE,
    point_at,
    point_name,
)
from moyo.games.go.rules import RULES, Ko, Rules
from moyo.kernels import allocate, kernel

_ILLEGAL = -1


class Board(Position):
    """The stones, whose turn it is, and the moves that led here."""

    __slots__ = ("captures", "hash", "ko", "passes", "stones")

    stones: bytes  # by point: EMPTY, BLACK, WHITE or EDGE
    ko: Point | None  # where the side to move may not retake at once
    captures: tuple[int, int, int]  # by colour: how many stones that player has taken
    passes: int  # in a row, up to now
    hash: int  # of the stones alone

    @classmethod
    def empty(cls, setup: Setup) -> Self:
        board = cls(setup, None, None, BLACK)
        board.stones, board.hash, board.ko = _no_stones(setup.width, setup.height), 0, None
        board.captures, board.passes = (0, 0, 0), 0
        return board

    @property
    def rules(self) -> Rules:
        return RULES[self.setup.rules]

    @property
    def width(self) -> int:
        return self.setup.width

    @property
    def height(self) -> int:
        return self.setup.height

    @property
    def points(self) -> tuple[Point, ...]:
        """Every point, from A1 along each row and upwards."""
        return _points(self.setup.width, self.setup.height)

    @property
    def last_move(self) -> Point | None:
        return Point(self.step.move) if isinstance(self.step, Turn) else None

    @property
    def white_bonus(self) -> float:
        """Komi, and what the rules give White for Black's handicap."""
        return self.setup.komi + self.rules.handicap_points(self.setup.handicap)

    def __getitem__(self, point: int) -> int:
        return self.stones[point]

    def __contains__(self, point: int) -> bool:
        return 0 <= point < POINTS and self[point] != EDGE

    def neighbours(self, point: int) -> list[Point]:
        return [Point(point + step) for step in STEPS if point + step in self]

    def chain(self, point: int) -> frozenset[Point]:
        """The points connected to this one through its own colour."""
        found, seen = [Point(point)], {Point(point)}
        for member in found:
            fresh = [p for p in self.neighbours(member) if p not in seen and self[p] == self[point]]
            seen.update(fresh)
            found += fresh
        return frozenset(seen)

    def liberties(self, point: int) -> frozenset[Point]:
        around = (p for stone in self.chain(point) for p in self.neighbours(stone))
        return frozenset(p for p in around if self[p] == EMPTY)

    def pieces(self) -> dict[Point, int]:
        return {point: colour for point in self.points if (colour := self[point]) != EMPTY}

    def grid(self, into: Grid | None = None) -> Grid:
        """This board as kernels see it."""
        grid = allocate(Grid) if into is None else into
        set_up(grid, np.frombuffer(self.stones, np.uint8), self.to_move, self.ko or NOWHERE)
        return grid

    def after(self, step: Step) -> Self:
        """The next board, under simple ko: records and controllers may break superko."""
        if isinstance(step, Edit):
            return self._edited(step)
        side, move = step
        if side not in (BLACK, WHITE):
            raise IllegalMove(f"there is no side {side}")
        if move != PASS and move not in self:
            raise IllegalMove(f"the move is off the {self.width}x{self.height} board")
        stones = np.frombuffer(self.stones, np.uint8).copy()
        before = (self.to_move, self.ko or NOWHERE, self.rules.suicide)
        removed, ko, stones_hash = _advance(_scratch.grid, stones, *before, move, side)
        if removed == _ILLEGAL:
            raise IllegalMove(f"{point_name(move)} {self._objection(move, side)}")
        to_move = BLACK if self._leaves_handicap_to_place(side, move) else opponent(side)
        board = type(self)(self.setup, self, step, to_move)
        board.stones, board.hash = stones.tobytes(), stones_hash
        board.ko = None if ko == NOWHERE else Point(ko)
        board.passes = self.passes + 1 if move == PASS else 0
        board.captures = self.captures
        if removed:
            _, black, white = self.captures
            black_takes = (side == BLACK) == (board.stones[move] == side)  # or White's suicide
            board.captures = (
                (0, black + removed, white) if black_takes else (0, black, white + removed)
            )
        return board

    def with_stone(self, move: int, side: int) -> Self | None:
        """The next board, if the move is legal under simple ko and its stone stays: no suicide."""
        try:
            after = self.play(move, side)
        except IllegalMove:
            return None
        return after if after[move] == side else None

    def _leaves_handicap_to_place(self, side: int, move: int) -> bool:
        """With a free handicap, Black begins with that many moves in a row."""
        if self.move_number + 1 >= self.setup.handicap or side != BLACK or move == PASS:
            return False
        return self.stones.count(BLACK) == self.move_number and WHITE not in self.stones

    def _edited(self, edit: Edit) -> Self:
        stones = bytearray(self.stones)
        for point, colour in edit.pieces:
            if point not in self or colour not in (EMPTY, BLACK, WHITE):
                raise IllegalMove(f"a setup stone is off the {self.width}x{self.height} board")
            stones[point] = colour
        if edit.to_move not in (None, BLACK, WHITE):
            raise IllegalMove(f"there is no side {edit.to_move}")
        board = type(self)(self.setup, self, edit, edit.to_move or self.to_move)
        board.stones, board.ko, board.captures = bytes(stones), None, self.captures
        board.passes = 0 if edit.pieces else self.passes
        board.hash = int(board.grid(_scratch.grid).hash)
        return board

    def _objection(self, move: int, side: int) -> str:
        if self[move] != EMPTY:
            return "is occupied"
        return "retakes the ko at once" if (move, side) == (self.ko, self.to_move) else "is suicide"

    def forbidden_hashes(self, side: int) -> list[int]:
        """The earlier boards that superko forbids this side to make again."""
        if self.rules.ko == Ko.SIMPLE:
            return []
        any_turn = self.rules.ko == Ko.POSITIONAL
        return [board.hash for board in self.history() if any_turn or board.to_move != side]

    def check(self, move: int) -> None:
        repeats = self.play(move).hash in self.forbidden_hashes(self.to_move)
        if repeats and move != PASS:
            raise IllegalMove(f"{point_name(move)} repeats an earlier position (superko)")

    def legal_mask(self) -> NDArray[np.uint8]:
        """By move, PASS too: 1 if the side to move may play it, superko included."""
        legal = np.zeros(POINTS, np.uint8)
        forbidden = np.array(self.forbidden_hashes(self.to_move), np.int64)
        mark_legal(self.grid(_scratch.grid), self.rules.suicide, forbidden, legal)
        return legal

    def legal_moves(self) -> list[Point]:
        return cast(list[Point], np.flatnonzero(self.legal_mask()).tolist())

    def random_move(self, seed: int, avoid: Iterable[int] = ()) -> Point:
        from moyo.games.go.random_play import random_move

        return random_move(self, seed, avoid)

    @property
    def over(self) -> bool:
        return self.passes >= 2

    @property
    def moves_left(self) -> int:
        # A long game ends with a quarter of the points empty, and each side fills half of the rest.
        area = self.width * self.height
        return max((self.stones.count(EMPTY) - area // 4) // 2, area // 12, 4)

    @property
    def needs_agreement(self) -> bool:
        return self.rules.removes_dead

    def result(self, dead: Iterable[int] = ()) -> Result:
        from moyo.games.go.scoring import count

        return count(self, dead).result

    def facts(self) -> bytes:
        from moyo.games.go.footprint import facts_of

        return facts_of(self)

    def watched(self) -> tuple[Any, bytearray]:
        from moyo.games.go.footprint import watch

        return watch(self)

    def __str__(self) -> str:
        rows = (self.points[row * self.width :][: self.width] for row in range(self.height))
        return "\n".join([" ".join(".XO"[self[point]] for point in row) for row in rows][::-1])

    def __repr__(self) -> str:
        return f"<Board {self.width}x{self.height} after move {self.move_number}>"


# Not as a decorator, which would make type checkers take the class for a frozen dataclass.
module_type(FIRST_NUMBER, game="go")(Board)


@functools.cache
def _points(width: int, height: int) -> tuple[Point, ...]:
    return tuple(point_at(column, row) for row in range(height) for column in range(width))


@functools.cache
def _no_stones(width: int, height: int) -> bytes:
    points = set(_points(width, height))
    return bytes(EMPTY if point in points else EDGE for point in range(POINTS))


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.grid = allocate(Grid)


_scratch = _Scratch()


@kernel
def _advance(
    grid: Grid,
    stones: NDArray[np.uint8],
    to_move: int,
    ko: int,
    suicide: bool,
    move: int,
    side: int,
) -> tuple[int, int, int]:
    """Play on `stones`. Returns how many were removed (or _ILLEGAL), the ko and the hash."""
    set_up(grid, stones, to_move, ko)
    if move != PASS and not is_legal(grid, move, side, suicide):
        return _ILLEGAL, ko, grid.hash
    play(grid, move, side)
    for point in range(POINTS):
        stones[point] = grid.colour[point]
    return grid.removed_count, grid.ko, grid.hash


@kernel
def mark_legal(
    grid: Grid, suicide: bool, forbidden: NDArray[np.int64], legal: NDArray[np.uint8]
) -> None:
    """Mark the moves that are legal for the side to move and lead to no forbidden hash."""
    for point in range(POINTS):
        legal[point] = is_legal(grid, point, grid.to_move, suicide)
        if legal[point]:
            outcome = hash_after(grid, point, grid.to_move)
            repeats = False
            for earlier in range(len(forbidden)):
                repeats |= forbidden[earlier] == outcome
            legal[point] = not repeats
    legal[PASS] = True
