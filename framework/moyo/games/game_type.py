"""What a game tells the core beyond its positions: terms, records, counting and problems.

A `GameType` is also the game's `Notation` and `Presentation`, which have a file each.
"""

import functools
import random
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from moyo.errors import IllegalMove, MoyoError
from moyo.games.base import Point, Position, Setup, Step, Turn
from moyo.games.presentation import Presentation
from moyo.games.record import Node, Record

if TYPE_CHECKING:
    from moyo.blackboard.blackboard import Blackboard
    from moyo.games.problem import Problem, Puzzle, Solution
    from moyo.lab.comparison.cases import Case

Size = int | str | tuple[int, int]  # 19, "19x10" or (19, 10)


class GameType(Presentation):
    name: str
    family: str = ""  # games of one family share module types, modules and line-ups
    has_territory = False  # whether points are owned, and groups of pieces live or die
    record_suffix: str
    record_suffixes: tuple[str, ...] = ()  # of all the files that `read` takes
    gtp_dialect: str = ""  # MODULE:FUNCTION, which adds this game's own commands to a GTP session
    sample_moves = 48  # at most, in each game of the contract tests
    solving_type: str = ""  # the module type that `solve` asks; the lab judges it by `solve`

    # Terms

    @abstractmethod
    def setup(
        self,
        size: Size | None = None,
        rules: str | None = None,
        komi: float | None = None,
        handicap: int = 0,
    ) -> Setup:
        """Checked terms, with the game's defaults for those not given."""

    def checked(self, setup: Setup) -> Setup:
        """Terms that did not come from `setup`, as from a file, put through its checks."""
        return self.setup((setup.width, setup.height), setup.rules, setup.komi, setup.handicap)

    def has_rules(self, rules: str) -> bool:
        """Whether `setup` takes these rules."""
        try:
            return bool(self.setup(rules=rules))
        except MoyoError:
            return False

    def rules_text(self, setup: Setup) -> str:
        """The rules in full, as a record gives them and `setup` takes them."""
        return setup.rules

    # Positions

    @abstractmethod
    def start(self, setup: Setup) -> Position:
        """The position before any step."""

    def opening(self, setup: Setup) -> list[Step]:
        """What is put down before play, such as a fixed handicap."""
        return []

    def replay(self, setup: Setup, steps: Iterable[Step | None]) -> Position:
        position = self.start(setup)
        for step in steps:
            position = self.advance(position, step)
        return position

    def advance(self, position: Position, step: Step | None) -> Position:
        """`position.after(step)`, with a refusal that says which move of the record it was."""
        try:
            return position if step is None else position.after(step)
        except IllegalMove as error:
            where = f"move {position.move_number + 1}"
            who = (
                f"{where} ({self.side_name(step.side)})"
                if isinstance(step, Turn)
                else f"the setup before {where}"
            )
            raise IllegalMove(f"{who} is illegal: {error}") from error

    def skim(self, setup: Setup, steps: Iterable[Step | None]) -> Position:
        """As `replay`, for a position that is only shown: it may lack most of its history."""
        return self.replay(setup, steps)

    def perft(self, position: Position, depth: int) -> int:
        """How many lines of play have this many moves. A game that ends sooner counts as one."""
        if depth == 0 or position.over:
            return 1
        moves = position.legal_moves()
        if depth == 1:
            return len(moves)
        return sum(self.perft(position.play(move), depth - 1) for move in moves)

    # Records

    @abstractmethod
    def read(self, path: Path) -> Iterator[Record]:
        """The games in a file."""

    @abstractmethod
    def write(self, record: Record) -> str: ...

    def writers(self) -> Mapping[str, Callable[[Record], str]]:
        """By suffix, the formats that a record can be written in. The usual one is first."""
        return {self.record_suffix: self.write}

    def recognises(self, name: str, head: str) -> bool:
        """Whether a file is this game's, by its name in lower case and the start of its text."""
        return name.endswith(self.record_suffixes)

    def glance(self, record: Record, moves: int | None) -> tuple[Position, dict[str, Any]]:
        """For `show`: a skimmed position, and what this game adds to the summary in JSON."""
        return self.skim(record.setup, record.steps(moves)), {}

    # Counting

    def owners(self, position: Position, dead: frozenset[int]) -> Mapping[Point, int]:
        """The side that each point counts for, in a game that is counted by its points."""
        return {}

    def unit_at(self, position: Position, point: int) -> frozenset[int]:
        """The pieces that live or die with the one on this point."""
        if point not in position.pieces():
            raise MoyoError(f"there is nothing at {self.point_name(point)}")
        return frozenset({point})

    def dead_pieces(self, blackboard: "Blackboard", position: Position) -> frozenset[int]:
        """What a line-up holds to be dead at the end of a game."""
        return frozenset()

    # Problems and suites

    def puzzle(self, record: Record) -> "Puzzle | None":
        """If the record says that it is one."""
        return None

    def problem_start(self, record: Record) -> Node | None:
        """Where a record poses a problem, if its format has a way of its own to say so."""
        return puzzle.start if (puzzle := self.puzzle(record)) else None

    def solve(self, blackboard: "Blackboard", problem: "Problem") -> "Solution":
        raise MoyoError(f"{self.name} has no solver")

    def suites(self) -> Mapping[str, Path]:
        """The suites that come with the game, by name."""
        return {}

    def suite_readers(self) -> Mapping[str, Callable[[Path, str], Iterator["Case"]]]:
        """By suffix, for suites that are not records. Each takes a file and the suite's name."""
        from moyo.protocols.gtp.regression import read_regression

        return {".tst": functools.partial(read_regression, self)}

    # Random play

    def random_move(self, position: Position, chance: random.Random) -> int:
        return position.random_move(chance.getrandbits(31))

    def opening_move(self, position: Position, chance: random.Random) -> int:
        """A random move that leaves a fair game, to vary the openings of a match."""
        return self.random_move(position, chance)

    def random_game(self, setup: Setup, chance: random.Random, moves: int) -> Iterator[Position]:
        position = self.replay(setup, self.opening(setup))
        while position.move_number < moves and not position.over:
            yield (position := position.play(self.random_move(position, chance)))

    def sample_setups(self) -> list[Setup]:
        """Varied terms, for the contract tests to play short games under."""
        return [self.setup()]

    def rehearsal(self) -> list[Position]:
        """A few consecutive positions that take modules through all their kernels."""
        return list(self.random_game(self.setup(), random.Random(0), 2))
