"""What a game tells the core beyond its positions: terms, notation and record formats."""

import dataclasses
import functools
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from moyo.blackboard.drawing import Drawing
from moyo.errors import IllegalMove, MoyoError, unknown
from moyo.games.base import FIRST, NOBODY, SECOND, Point, Position, Result, Setup, Step, Turn
from moyo.games.record import Node, Record
from moyo.language import _, ngettext

if TYPE_CHECKING:
    from moyo.blackboard.blackboard import Blackboard
    from moyo.games.problem import Problem, Puzzle, Solution
    from moyo.lab.comparison.cases import Case

Size = int | str | tuple[int, int]  # 19, "19x10" or (19, 10)


class PieceKind(NamedTuple):
    side: int
    role: str = ""  # one word for programs, such as "king"; none for the side's ordinary piece
    title: str = ""  # untranslated; by default, the side's name
    is_unique: bool = False  # whether a position has exactly one, which set-up moves


class Offer(NamedTuple):
    """The terms that a form offers besides named rules. Those left empty do not apply."""

    sizes: tuple[int, ...] = ()  # the usual first
    handicaps: tuple[int, ...] = ()
    has_komi: bool = False
    takes_rules_text: bool = False  # whether rules may be spelled out, and not only named


class GameType(ABC):
    name: str
    title: str = ""  # untranslated; by default, the name
    family: str = ""  # games of one family share module types, modules and line-ups
    offer = Offer()
    has_territory = False  # whether points are owned, and groups of pieces live or die
    on_squares = False  # whether pieces stand in squares, and not where lines cross
    pass_move: int | None = None
    lead_unit: str = ""  # untranslated, such as "discs"; none if a lead is no count of anything
    side_names: tuple[str, str]
    rule_names: Mapping[str, str] = {}  # each with its title, untranslated; the usual first
    record_suffix: str
    record_suffixes: tuple[str, ...] = ()  # of all the files that `read` takes
    gtp_dialect: str = ""  # MODULE:FUNCTION, which adds this game's own commands to a GTP session
    sample_moves = 48  # at most, in each game of the contract tests
    solving_type: str = ""  # the module type that `solve` asks; the lab judges it by `solve`

    @abstractmethod
    def setup(
        self,
        size: Size | None = None,
        rules: str | None = None,
        komi: float | None = None,
        handicap: int = 0,
    ) -> Setup:
        """Checked terms, with the game's defaults for those not given."""

    @abstractmethod
    def start(self, setup: Setup) -> Position:
        """The position before any step."""

    @abstractmethod
    def point_name(self, point: int) -> str: ...

    @abstractmethod
    def parse_point(self, text: str) -> int: ...

    @abstractmethod
    def rows(self, setup: Setup) -> list[list[Point]]:
        """The points as they are shown: from the top row down, each from the left."""

    @abstractmethod
    def read(self, path: Path) -> Iterator[Record]:
        """The games in a file."""

    @abstractmethod
    def write(self, record: Record) -> str: ...

    def writers(self) -> Mapping[str, Callable[[Record], str]]:
        """By suffix, the formats that a record can be written in. The usual one is first."""
        return {self.record_suffix: self.write}

    def has_rules(self, rules: str) -> bool:
        """Whether `setup` takes these rules."""
        try:
            return bool(self.setup(rules=rules))
        except MoyoError:
            return False

    def recognises(self, name: str, head: str) -> bool:
        """Whether a file is this game's, by its name in lower case and the start of its text."""
        return name.endswith(self.record_suffixes)

    def opening(self, setup: Setup) -> list[Step]:
        """What is put down before play, such as a fixed handicap."""
        return []

    def suites(self) -> Mapping[str, Path]:
        """The suites that come with the game, by name."""
        return {}

    def suite_readers(self) -> Mapping[str, Callable[[Path, str], Iterator["Case"]]]:
        """By suffix, for suites that are not records. Each takes a file and the suite's name."""
        from moyo.protocols.gtp.regression import read_regression

        return {".tst": functools.partial(read_regression, self)}

    def landmarks(self, setup: Setup) -> Iterable[Point]:
        """The points that a diagram singles out, such as star points."""
        return ()

    def special_points(self, setup: Setup) -> Mapping[Point, str]:
        """The points with rules of their own, each with one word for programs, such as "throne"."""
        return {}

    def piece_kinds(self, setup: Setup) -> Mapping[int, PieceKind]:
        """What `Position.occupants` may hold under these terms."""
        return {side: PieceKind(side) for side in (FIRST, SECOND)}

    def letters(self) -> Mapping[int, str]:
        """How a diagram in plain text shows each thing that `Position.occupants` may hold."""
        return {FIRST: "X", SECOND: "O"}

    def rules_title(self, setup: Setup) -> str:
        """The name of the rules in play, translated, and short enough for a heading."""
        return _(self.rule_names.get(setup.rules, setup.rules))

    def terms_in_words(self, setup: Setup, assumed: Collection[str] = ()) -> str:
        """Those that this game has. `assumed` names the ones that a record did not give."""
        said = {}
        if len(self.rule_names) > 1:
            said["rules"] = _("{rules} rules").format(rules=self.rules_title(setup))
        if self.offer.has_komi:
            said["komi"] = _("komi {points}").format(points=f"{setup.komi:g}")
        words = [
            _("{term} (assumed)").format(term=text) if name in assumed else text
            for name, text in said.items()
        ]
        words += [_("handicap {stones}").format(stones=setup.handicap)] * bool(setup.handicap)
        return ", ".join([f"{setup.width}x{setup.height}", *words])

    def rules_text(self, setup: Setup) -> str:
        """The rules in full, as a record gives them and `setup` takes them."""
        return setup.rules

    def rules_in_words(self, setup: Setup) -> Mapping[str, Sequence[str]]:
        """These terms explained to a player: by heading, some sentences. All are translated."""
        return {}

    def caption(self, position: Position) -> str:
        """What a player would want said of a position, such as the name of its opening."""
        return ""

    def side_notes(self, position: Position, side: int) -> list[str]:
        """What is shown beside a player's name, such as prisoners."""
        return []

    def owners(self, position: Position, dead: frozenset[int]) -> Mapping[Point, int]:
        """The side that each point counts for, in a game that is counted by its points."""
        return {}

    def unit_at(self, position: Position, point: int) -> frozenset[int]:
        """The pieces that live or die with the one on this point."""
        if point not in position.pieces():
            raise MoyoError(f"there is nothing at {self.point_name(point)}")
        return frozenset({point})

    def move_name(self, move: int) -> str:
        return self.point_name(move)

    def move_text(self, position: Position, move: int) -> str:
        """A legal move as a list of moves shows it, with what it does in this position."""
        return self.move_name(move)

    def origin(self, move: int) -> int | None:
        """The point that the piece leaves, in a game whose pieces move."""
        return None

    def destination(self, move: int) -> int:
        """The point that a diagram marks for a move."""
        return move

    def journeys(self, setup: Setup) -> Iterable[int]:
        """For SGF: every move with an `origin` that fits the board, legal or not."""
        return ()

    def placed(self, drawing: Drawing) -> Drawing:
        """With points in place of moves: a move's mark goes on both its ends, its label on one."""
        marks = {
            end: mark
            for move, mark in drawing.marks.items()
            for end in (self.origin(move), self.destination(move))
            if end is not None
        }
        # Where moves end on one point, the label is the first's, which is commonly the best.
        labels = {self.destination(move): text for move, text in [*drawing.labels.items()][::-1]}
        heat = {self.destination(move): heat for move, heat in drawing.heat.items()}
        return dataclasses.replace(drawing, marks=marks, labels=labels, heat=heat)

    def pieces_in_words(self, points: Sequence[int]) -> str:
        """As a reason names them."""
        words = ngettext("the piece at {point}", "the {count} pieces at {point}", len(points))
        return words.format(count=len(points), point=self.point_name(points[0]))

    def parse_move(self, text: str) -> int:
        return self.parse_point(text)

    def side_name(self, side: int) -> str:
        return self.side_names[side - FIRST]

    def parse_side(self, text: str) -> int:
        for side in (FIRST, SECOND):
            if text.lower() in (self.side_name(side).lower(), self.side_name(side)[0].lower()):
                return side
        raise unknown("colour", text, map(str.lower, self.side_names))

    def result_text(self, result: Result) -> str:
        """As in B+3.5, W+R and 0."""
        if result.winner == NOBODY:
            return "0" if result.how == "count" else "Void"
        margin = "" if result.margin is None else f"{result.margin:g}"
        by = margin if result.how == "count" else result.how[0].upper()
        return f"{self.side_name(result.winner)[0]}+{by}"

    def verdict(self, result: Result) -> str:
        """The result as a sentence."""
        if result.winner == NOBODY:
            return _("A draw.") if result.how == "count" else _("No winner.")
        endings = {
            "resignation": _("{winner} wins by resignation."),
            "time": _("{winner} wins on time."),
            "forfeit": _("{winner} wins by forfeit."),
        }
        words = _("{winner} wins by {margin} points.") if result.margin else endings.get(result.how)
        winner = _(self.side_name(result.winner))
        return (words or _("{winner} wins.")).format(
            winner=winner, margin=f"{result.margin or 0:g}"
        )

    def markup(self, setup: Setup, node: Node) -> Drawing:
        """The marks and labels that a record gives a node."""
        return Drawing()

    def mark_up(self, setup: Setup, node: Node, drawing: Drawing) -> None:  # noqa: B027
        """Add a drawing's marks and labels to a node, if records can hold them."""

    def position_text(self, position: Position) -> str:
        """The rows from the top, with X for the first side, O for the second and / between."""
        pieces = position.pieces()
        return "/".join(
            "".join(".XO"[pieces.get(p, 0)] for p in row) for row in self.rows(position.setup)
        )

    def random_move(self, position: Position, chance: random.Random) -> int:
        return position.random_move(chance.getrandbits(31))

    def opening_move(self, position: Position, chance: random.Random) -> int:
        """A random move that leaves a fair game, to vary the openings of a match."""
        return self.random_move(position, chance)

    def sample_setups(self) -> list[Setup]:
        """Varied terms, for the contract tests to play short games under."""
        return [self.setup()]

    def rehearsal(self) -> list[Position]:
        """A few consecutive positions that take modules through all their kernels."""
        return list(self.random_game(self.setup(), random.Random(0), 2))

    def dead_pieces(self, blackboard: "Blackboard", position: Position) -> frozenset[int]:
        """What a line-up holds to be dead at the end of a game."""
        return frozenset()

    def puzzle(self, record: Record) -> "Puzzle | None":
        """If the record says that it is one."""
        return None

    def problem_start(self, record: Record) -> Node | None:
        """Where a record poses a problem, if its format has a way of its own to say so."""
        return puzzle.start if (puzzle := self.puzzle(record)) else None

    def solve(self, blackboard: "Blackboard", problem: "Problem") -> "Solution":
        raise MoyoError(f"{self.name} has no solver")

    def perft(self, position: Position, depth: int) -> int:
        """How many lines of play have this many moves. A game that ends sooner counts as one."""
        if depth == 0 or position.over:
            return 1
        moves = position.legal_moves()
        if depth == 1:
            return len(moves)
        return sum(self.perft(position.play(move), depth - 1) for move in moves)

    def random_game(self, setup: Setup, chance: random.Random, moves: int) -> Iterator[Position]:
        position = self.replay(setup, self.opening(setup))
        while position.move_number < moves and not position.over:
            yield (position := position.play(self.random_move(position, chance)))

    def replay(self, setup: Setup, steps: Iterable[Step | None]) -> Position:
        position = self.start(setup)
        for step in steps:
            position = self.advance(position, step)
        return position

    def skim(self, setup: Setup, steps: Iterable[Step | None]) -> Position:
        """As `replay`, for a position that is only shown: it may lack most of its history."""
        return self.replay(setup, steps)

    def glance(self, record: Record, moves: int | None) -> tuple[Position, dict[str, Any]]:
        """For `show`: a skimmed position, and what this game adds to the summary in JSON."""
        return self.skim(record.setup, (node.step for node in record.line(moves))), {}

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
