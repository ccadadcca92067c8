"""Go, as the core sees it."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from moyo.errors import MoyoError
from moyo.games.base import Edit, Point, Position, Setup, Step, Turn
from moyo.games.game_type import Size
from moyo.games.go.board import Board
from moyo.games.go.handicap import fixed_handicap, star_points
from moyo.games.go.in_words import rules_in_words
from moyo.games.go.points import (
    BLACK,
    MAX_SIZE,
    MIN_SIZE,
    PASS,
    WHITE,
    parse_point,
    point_at,
    point_name,
)
from moyo.games.go.random_play import opening_move
from moyo.games.go.rules import TITLES, rules_named
from moyo.games.presentation import Offer
from moyo.games.record import Record
from moyo.games.sgf.markup import SgfGame
from moyo.language import N_, _

if TYPE_CHECKING:
    from moyo.blackboard.blackboard import Blackboard
    from moyo.games.problem import Problem, Solution

HANDICAP_KOMI = 0.5
LARGEST_KOMI = 1000
_OTHER_GAME = r"\bGM\s*\[\s*(2|[A-Za-z]\w*)\s*\]"  # Othello, or a game that SGF has no number for
_REHEARSAL_MOVES = 60  # on 9x9, enough for ataris, ladders and captures
_FEW_STONES = {
    1: N_("the stone at {point}"),
    2: N_("the two stones at {point}"),
    3: N_("the three stones at {point}"),
    4: N_("the four stones at {point}"),
}


class Go(SgfGame):
    name = "go"
    title = N_("Go")
    offer = Offer(sizes=(19, 13, 9), handicaps=(0, *range(2, 10)), has_komi=True)
    has_territory = True
    pass_move = PASS
    lead_unit = N_("points")
    rule_names = TITLES
    record_suffixes = (*SgfGame.record_suffixes, ".gib", ".ngf")
    gtp_dialect = "moyo.protocols.gtp.go:extend"
    solving_type = "life_and_death"

    def setup(
        self,
        size: Size | None = None,
        rules: str | None = None,
        komi: float | None = None,
        handicap: int = 0,
    ) -> Setup:
        width, height = _dimensions(MAX_SIZE if size is None else size)
        chosen = rules_named(rules or "chinese")
        if not 0 <= handicap < width * height:
            raise MoyoError(f"a handicap of {handicap} does not fit a {width}x{height} board")
        if komi is None:
            komi = HANDICAP_KOMI if handicap else chosen.komi
        if not abs(komi) <= LARGEST_KOMI:
            raise MoyoError(f"komi must be between -{LARGEST_KOMI} and {LARGEST_KOMI}, not {komi}")
        return Setup(self.name, width, height, chosen.name, float(komi), handicap)

    def start(self, setup: Setup) -> Board:
        return Board.empty(self.checked(setup))

    def opening(self, setup: Setup) -> list[Step]:
        if setup.handicap < 2:
            return []
        points = fixed_handicap(setup.width, setup.height, setup.handicap)
        return [Edit(tuple((point, BLACK) for point in points), WHITE)]

    def point_name(self, point: int) -> str:
        return point_name(point)

    def parse_point(self, text: str) -> Point:
        return parse_point(text)

    def pieces_in_words(self, points: Sequence[int]) -> str:
        words = _FEW_STONES.get(len(points), N_("the {count} stones at {point}"))
        return _(words).format(count=len(points), point=point_name(points[0]))

    def rows(self, setup: Setup) -> list[list[Point]]:
        firsts = (point_at(0, row) for row in reversed(range(setup.height)))
        return cast(list[list[Point]], [list(range(at, at + setup.width)) for at in firsts])

    def rules_in_words(self, setup: Setup) -> dict[str, list[str]]:
        return rules_in_words(setup)

    def landmarks(self, setup: Setup) -> list[Point]:
        return star_points(setup.width, setup.height)

    def side_notes(self, position: Position, side: int) -> list[str]:
        assert isinstance(position, Board)
        return [_("{count} captured").format(count=position.captures[side])]

    def owners(self, position: Position, dead: frozenset[int]) -> dict[Point, int]:
        from moyo.games.go.scoring import count

        assert isinstance(position, Board)
        return {point: side for point, side in count(position, dead).owner.items() if side}

    def unit_at(self, position: Position, point: int) -> frozenset[int]:
        assert isinstance(position, Board)
        return super().unit_at(position, point) | position.chain(point)

    def skim(self, setup: Setup, steps: Iterable[Step | None]) -> Position:
        from moyo.games.go.skimming import skip_ahead

        line = [step for step in steps if step is not None]
        turns = [step for step in line if isinstance(step, Turn)]
        # Setup, a free handicap and the last move, which diagrams mark, go one at a time.
        edits = len(line) - len(turns)
        if len(turns) > setup.handicap + 1 and line[edits:] == turns:
            board = self.replay(setup, line[: edits + setup.handicap])
            assert isinstance(board, Board)
            if later := skip_ahead(board, turns[setup.handicap : -1]):
                return self.advance(later, turns[-1])
        return self.replay(setup, line)

    def recognises(self, name: str, head: str) -> bool:
        return super().recognises(name, head) and not re.search(_OTHER_GAME, head)

    def read(self, path: Path) -> Iterator[Record]:
        from moyo.games.go.records import read_records

        return read_records(path)

    def write(self, record: Record) -> str:
        from moyo.games.go.records import write_sgf

        return write_sgf(record)

    def suites(self) -> dict[str, Path]:
        return {
            path.stem: path for path in sorted(Path(__file__).with_name("suites").glob("*.tst"))
        }

    def sample_setups(self) -> list[Setup]:
        return [
            self.setup(9),
            self.setup("6x4", "new-zealand"),
            self.setup(13, "japanese", None, 2),
        ]

    def opening_move(self, position: Position, chance: random.Random) -> int:
        assert isinstance(position, Board)
        return opening_move(position, chance)

    def rehearsal(self) -> list[Position]:
        """Weak groups, close fights and a pass, since each calls kernels of its own."""
        line = list(self.random_game(self.setup(9), random.Random(0), _REHEARSAL_MOVES))
        return [line[len(line) // 4], line[-1], line[-1].play(PASS)]

    def solve(self, blackboard: "Blackboard", problem: "Problem") -> "Solution":
        from moyo.games.go.solving.solver import solve

        return solve(blackboard, problem)

    def dead_pieces(self, blackboard: "Blackboard", position: Position) -> frozenset[int]:
        from moyo.games.go.types.territory import Territory

        if "territory" not in blackboard.graph.modules:  # it was dropped as an adviser
            usual = next(iter(blackboard.graph.registry.implementations["territory"]))
            lineup = blackboard.lineup.changed({"territory": usual})
            with type(blackboard)(lineup, seed=blackboard.seed) as counter:
                return self.dead_pieces(counter, position)
        chains = blackboard.ask(Territory.final_status_list, position, "dead")
        return frozenset(stone for chain in chains for stone in chain)


def _dimensions(size: Size) -> tuple[int, int]:
    text = "x".join(map(str, size)) if isinstance(size, tuple) else str(size)
    match = re.fullmatch(r"([0-9]{1,2})(?:[x:]([0-9]{1,2}))?", text.strip().lower())
    width, height = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not MIN_SIZE <= min(width, height) <= max(width, height) <= MAX_SIZE:
        raise MoyoError(
            f"unacceptable size {text[:20]!r}: give {MIN_SIZE} to {MAX_SIZE}, or two like 13x9"
        )
    return width, height


GO = Go()
