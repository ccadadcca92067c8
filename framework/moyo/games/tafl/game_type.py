"""Tafl, as the core sees it."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from moyo.errors import MoyoError
from moyo.games.base import NOBODY, RESIGN, Point, Position, Result, Setup
from moyo.games.game_type import GameType, Size
from moyo.games.presentation import Offer, PieceKind
from moyo.games.problem import Problem, Puzzle, Solution
from moyo.games.record import Node, Record
from moyo.games.tafl import notation
from moyo.games.tafl.board import Board
from moyo.games.tafl.full_notation import move_text
from moyo.games.tafl.in_words import rules_in_words
from moyo.games.tafl.rules_strings import rules_string
from moyo.games.tafl.squares import (
    ATTACKERS,
    ATTACKERS_FORTRESS,
    CORNER,
    DEFENDERS,
    DEFENDERS_FORTRESS,
    KIND,
    SIDE,
    THE_KING,
    THRONE,
    ends_of,
    square_at,
)
from moyo.games.tafl.variants import TITLES, VARIANTS, rules_from, rules_key
from moyo.language import N_, _, ngettext

if TYPE_CHECKING:
    from moyo.blackboard.blackboard import Blackboard

_ZONE_WORDS = {
    CORNER: "corner",
    THRONE: "throne",
    ATTACKERS_FORTRESS: "attacker-fortress",
    DEFENDERS_FORTRESS: "defender-fortress",
}
_VERDICTS: dict[tuple[int, str], str] = {
    (DEFENDERS, "escape"): N_("The king escapes: the defenders win."),
    (DEFENDERS, "fort"): N_("The king is in an unbreakable edge fort: the defenders win."),
    (DEFENDERS, "no moves"): N_("The attackers have no move: the defenders win."),
    (DEFENDERS, "repetition"): N_("The defenders win by repetition."),
    (DEFENDERS, "resignation"): N_("The defenders win by resignation."),
    (DEFENDERS, "time"): N_("The defenders win on time."),
    (DEFENDERS, "forfeit"): N_("The defenders win by forfeit."),
    (DEFENDERS, ""): N_("The defenders win."),
    (ATTACKERS, "capture"): N_("The king is captured: the attackers win."),
    (ATTACKERS, "encirclement"): N_("The defenders are encircled: the attackers win."),
    (ATTACKERS, "no moves"): N_("The defenders have no move: the attackers win."),
    (ATTACKERS, "repetition"): N_("The attackers win by repetition."),
    (ATTACKERS, "resignation"): N_("The attackers win by resignation."),
    (ATTACKERS, "time"): N_("The attackers win on time."),
    (ATTACKERS, "forfeit"): N_("The attackers win by forfeit."),
    (ATTACKERS, ""): N_("The attackers win."),
    (NOBODY, "repetition"): N_("A draw by repetition."),
    (NOBODY, "move limit"): N_("A draw: the game has reached the limit on its length."),
}


class Tafl(GameType):
    name = "tafl"
    title = N_("Tafl")
    offer = Offer(takes_rules_text=True)
    on_squares = True
    side_names = (N_("Attackers"), N_("Defenders"))
    rule_names = TITLES
    record_suffix = ".otg"
    record_suffixes = (".otg",)
    solving_type = "king"

    def setup(
        self,
        size: Size | None = None,
        rules: str | None = None,
        komi: float | None = None,
        handicap: int = 0,
    ) -> Setup:
        if komi or handicap:
            raise MoyoError("tafl has neither komi nor handicaps")
        chosen = rules_from(rules or next(iter(VARIANTS)))
        side = chosen.size
        if size is not None and size not in (side, str(side), f"{side}x{side}", (side, side)):
            raise MoyoError(
                f"these rules are for {side}x{side}; in tafl the rules set the size, "
                "so choose them with --rules"
            )
        return Setup(self.name, side, side, rules_key(chosen))

    def start(self, setup: Setup) -> Board:
        return Board.starting(self.checked(setup))

    def rules_title(self, setup: Setup) -> str:
        if setup.rules in TITLES:
            return _(TITLES[setup.rules])
        return rules_from(setup.rules).name or _("Custom")

    def rules_text(self, setup: Setup) -> str:
        return rules_string(rules_from(setup.rules))

    def rules_in_words(self, setup: Setup) -> dict[str, list[str]]:
        return rules_in_words(rules_from(setup.rules))

    def has_rules(self, rules: str) -> bool:
        """A faulty rules string is tafl's too, so that the user hears what is wrong with it."""
        return ":" in rules or super().has_rules(rules)

    def point_name(self, point: int) -> str:
        return notation.square_name(point)

    def parse_point(self, text: str) -> Point:
        return notation.parse_square(text)

    def move_name(self, move: int) -> str:
        """A square is named as itself, since reasons and drawings may hold either."""
        return notation.move_name(move) if self.origin(move) else notation.square_name(move)

    def parse_move(self, text: str) -> int:
        return notation.parse_move(text)

    def pieces_in_words(self, points: Sequence[int]) -> str:
        words = ngettext("the piece on {squares}", "the pieces on {squares}", len(points))
        return words.format(squares=", ".join(map(self.point_name, points)))

    def move_text(self, position: Position, move: int) -> str:
        assert isinstance(position, Board)
        return self.move_name(move) if move == RESIGN else move_text(position, move)

    def origin(self, move: int) -> int | None:
        return ends_of(move)[0] or None

    def destination(self, move: int) -> int:
        return ends_of(move)[1]

    def position_text(self, position: Position) -> str:
        assert isinstance(position, Board)
        return notation.position_text(position.squares, position.size)

    def rows(self, setup: Setup) -> list[list[Point]]:
        ranks = reversed(range(setup.height))
        return [[square_at(file, rank) for file in range(setup.width)] for rank in ranks]

    def special_points(self, setup: Setup) -> dict[Point, str]:
        zones = rules_from(setup.rules).special_squares
        return {Point(square): _ZONE_WORDS[zone] for square, zone in zones.items()}

    def piece_kinds(self, setup: Setup) -> dict[int, PieceKind]:
        cast = sorted(rules_from(setup.rules).cast | {ATTACKERS, DEFENDERS})
        roles = {piece: notation.KIND_NAMES.get(piece & KIND, "") for piece in cast}
        return {
            piece: PieceKind(piece & SIDE, role, role, piece == THE_KING)
            for piece, role in roles.items()
        }

    def letters(self) -> dict[int, str]:
        return notation.LETTERS

    def side_notes(self, position: Position, side: int) -> list[str]:
        count = list(position.pieces().values()).count(side)
        return [ngettext("{count} piece", "{count} pieces", count).format(count=count)]

    def caption(self, position: Position) -> str:
        assert isinstance(position, Board)
        if not position.berserker:
            return ""
        square = self.point_name(position.berserker)
        return _("The piece on {square} must move again.").format(square=square)

    def result_text(self, result: Result) -> str:
        """As in "defenders (escape)", "attackers (time)" and "draw (repetition)"."""
        winner = "draw" if result.how in ("count", "repetition", "move limit") else "void"
        if result.winner != NOBODY:
            winner = self.side_name(result.winner).lower()
        return winner if result.how == "count" else f"{winner} ({result.how})"

    def verdict(self, result: Result) -> str:
        words = _VERDICTS.get((result.winner, result.how)) or _VERDICTS.get((result.winner, ""))
        return _(words) if words else super().verdict(result)

    def read(self, path: Path) -> Iterator[Record]:
        from moyo.games.tafl.records import read_records

        return read_records(path)

    def write(self, record: Record) -> str:
        from moyo.games.tafl.records import write_otg

        return write_otg(record)

    def recognises(self, name: str, head: str) -> bool:
        return super().recognises(name, head) or "[rules:" in head.lower()

    def puzzle(self, record: Record) -> Puzzle | None:
        from moyo.games.tafl.records.notes import puzzle_of

        return puzzle_of(record)

    def problem_start(self, record: Record) -> Node | None:
        """A record that starts from no variant's usual position is a puzzle too."""
        from moyo.games.tafl.records.notes import PUZZLE_START, first_position, marked

        first = first_position(record)
        board: Any = self.replay(record.setup, (node.step for node in first.path()))
        is_usual = any(board.squares == rules.start for rules in VARIANTS.values())
        named = marked(record, PUZZLE_START) or super().problem_start(record)
        return named or (None if is_usual else first)

    def solve(self, blackboard: "Blackboard", problem: Problem) -> Solution:
        from moyo.games.tafl.solving import solve

        return solve(blackboard, problem)

    def perft(self, position: Position, depth: int) -> int:
        from moyo.games.tafl.perft import perft

        assert isinstance(position, Board)
        return perft(position, depth)

    def opening_move(self, position: Position, chance: random.Random) -> int:
        """One that leaves nothing to capture and no win in one, if there is such a move."""
        moves = list(position.legal_moves())
        chance.shuffle(moves)
        for move in moves:
            after: Any = position.play(move)
            replies = (after.play(reply) for reply in after.legal_moves())
            if not (after.over or after.taken or any(r.taken or r.over for r in replies)):
                return move
        return moves[0]

    def sample_setups(self) -> list[Setup]:
        return [self.setup(rules=name) for name in ("brandub", "foteviken", "berserk")]

    def rehearsal(self) -> list[Position]:
        return list(self.random_game(self.setup(rules="brandub"), random.Random(0), 2))


TAFL = Tafl()
