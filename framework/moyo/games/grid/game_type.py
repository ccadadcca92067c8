"""A grid game, as the core sees it."""

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from moyo.errors import BadPlugin, MoyoError, unknown
from moyo.games.base import Point, Setup
from moyo.games.game_type import Size
from moyo.games.grid import records
from moyo.games.grid.board import Board
from moyo.games.grid.points import MAX_SIZE, POINTS, move_between, move_named, name_of, point_at
from moyo.games.grid.rules import FAMILY, Moves, Play, rules_from
from moyo.games.record import Record
from moyo.games.sgf.markup import SgfGame
from moyo.kernels import Kernel
from moyo.language import N_, _

_RULES = "standard"
_LETTERS = ".XO"  # by side


class GridGame(SgfGame):
    """Black and White take turns to put down or move pieces of one kind.

    `start` draws the rows from the top, in X for Black, O for White and dots. The kernel
    `moves(cells, side)` yields each legal move, and `play(cells, side, move)` makes one and says
    whether it wins. With no move the game is drawn, unless `stuck_loses`.
    """

    family = FAMILY
    rule_names = {_RULES: N_("Standard")}  # noqa: RUF012
    on_squares = True

    def __init__(
        self,
        name: str,
        start: Sequence[str],
        moves: Moves,
        play: Play,
        *,
        stuck_loses: bool = False,
        title: str = "",
        in_words: Sequence[str] = (),
    ) -> None:
        if not re.fullmatch("[a-z][a-z0-9_]*", name):
            raise BadPlugin(f"{name!r} cannot name a game; use lower case, digits and _")
        if not (isinstance(moves, Kernel) and isinstance(play, Kernel)):
            raise BadPlugin(f"the search compiles the rules of {name}, so each needs @kernel")
        height, width = len(start), len(start[0]) if start else 0
        is_drawn = all(len(row) == width and set(row) <= set(_LETTERS) for row in start)
        if not (is_drawn and width and max(height, width) <= MAX_SIZE):
            raise BadPlugin(f"draw {name} as equal rows of X, O and dots, {MAX_SIZE} at most")
        self.name, self.title = name, title or name.replace("_", " ").title()
        self._setup, self._in_words = Setup(name, width, height, _RULES), in_words
        self._cells = np.array([[*map(_LETTERS.index, row)] for row in start[::-1]], np.int8)
        self._rules = rules_from(moves, play, stuck_loses)

    def setup(
        self,
        size: Size | None = None,
        rules: str | None = None,
        komi: float | None = None,
        handicap: int = 0,
    ) -> Setup:
        width, height = self._setup.width, self._setup.height
        given = re.findall(r"\d+", str(size or (width, height)))
        if given not in ([str(width), str(height)], [str(width) if width == height else ""]):
            raise MoyoError(f"unacceptable size: {self.title} is played on {width}x{height}")
        if rules and rules.lower() != _RULES:
            raise unknown(f"rules of {self.title}", rules[:40], self.rule_names)
        if komi or handicap:
            raise MoyoError(f"{self.title} has no komi and no handicap")
        return self._setup

    def start(self, setup: Setup) -> Board:
        return Board.start(self.checked(setup), self._rules, self._cells)

    def rows(self, setup: Setup) -> list[list[Point]]:
        rows = reversed(range(setup.height))
        return [[Point(point_at(row, column)) for column in range(setup.width)] for row in rows]

    def point_name(self, point: int) -> str:
        return name_of(point)

    def parse_point(self, text: str) -> int:
        if (point := move_named(text)) >= POINTS:
            raise MoyoError(f"{text!r} is a move, not a point")
        return point

    def parse_move(self, text: str) -> int:
        return move_named(text)

    def origin(self, move: int) -> int | None:
        return move // POINTS - 1 if move >= POINTS else None

    def destination(self, move: int) -> int:
        return move % POINTS

    def journeys(self, setup: Setup) -> Iterator[int]:
        ends = itertools.product(range(setup.height), range(setup.width), repeat=2)
        return itertools.starmap(move_between, ends)

    def rules_in_words(self, setup: Setup) -> dict[str, Sequence[str]]:
        return {_("Making a move"): self._in_words} if self._in_words else {}

    def recognises(self, name: str, head: str) -> bool:
        return records.is_of(self, head)

    def read(self, path: Path) -> Iterator[Record]:
        return records.read(self, path)

    def write(self, record: Record) -> str:
        return records.write(self, record)
