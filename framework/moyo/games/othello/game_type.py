"""Othello, as the core sees it."""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from moyo.errors import MoyoError, unknown
from moyo.games.base import Point, Position, Result, Setup
from moyo.games.game_type import Size
from moyo.games.othello.bitboards import SIDE, SQUARES
from moyo.games.othello.board import Board
from moyo.games.othello.perft import perft
from moyo.games.othello.squares import BLACK, PASS, ROWS, parse_square, square_name
from moyo.games.problem import Problem, Solution
from moyo.games.record import Record
from moyo.games.sgf.markup import SgfGame
from moyo.kernels.bits import count
from moyo.language import N_, _, ngettext

if TYPE_CHECKING:
    from moyo.blackboard.blackboard import Blackboard
    from moyo.lab.comparison.cases import Case

SETUP = Setup("othello", SIDE, SIDE, "standard")  # there is no other

_FORMATS = ("sgf", "ggf", "pgn", "obf", "txt", "wtb")
_SIZES = (None, SIDE, (SIDE, SIDE), "8", "8x8", "8:8")
_DEPTH_AT_ONCE = 8
_REHEARSAL_MOVES = (2, 24, 50)  # the opening, the middle game and the ending


class Othello(SgfGame):
    name = SETUP.game
    title = N_("Othello")
    rule_names = {SETUP.rules: N_("Standard")}  # noqa: RUF012
    on_squares = True
    pass_move = PASS
    lead_unit = N_("discs")
    sample_moves = 2 * SQUARES  # to the end, where the passes are
    gtp_dialect = "moyo.protocols.gtp.othello:extend"
    solving_type = "endgame"
    record_suffixes = tuple(
        f".{kind}{packed}" for kind in _FORMATS for packed in ("", ".xz", ".gz")
    )

    def setup(
        self,
        size: Size | None = None,
        rules: str | None = None,
        komi: float | None = None,
        handicap: int = 0,
    ) -> Setup:
        if size not in _SIZES:
            raise MoyoError(f"unacceptable size {str(size)[:20]!r}: Othello is played on 8x8")
        if rules and rules.lower() != SETUP.rules:
            raise unknown("rules of Othello", rules[:40], self.rule_names)
        if komi or handicap:
            raise MoyoError("Othello has no komi and no handicap")
        return SETUP

    def start(self, setup: Setup) -> Board:
        return Board.start(self.checked(setup))

    def point_name(self, point: int) -> str:
        return square_name(point)

    def parse_point(self, text: str) -> Point:
        return parse_square(text)

    def rows(self, setup: Setup) -> list[list[Point]]:
        return ROWS

    def pieces_in_words(self, points: Sequence[int]) -> str:
        words = ngettext("the disc on {squares}", "the discs on {squares}", len(points))
        return words.format(squares=" ".join(map(square_name, points)))

    def side_notes(self, position: Position, side: int) -> list[str]:
        assert isinstance(position, Board)
        discs = count(position.discs(side))
        return [ngettext("{count} disc", "{count} discs", discs).format(count=discs)]

    def caption(self, position: Position) -> str:
        from moyo.games.othello.names import opening_name

        assert isinstance(position, Board)
        return opening_name(position)

    def verdict(self, result: Result) -> str:
        if not (result.margin and (score := score_text(result))):
            return super().verdict(result)
        words = _("{winner} wins by {margin} discs, {score}.")
        winner, margin = _(self.side_name(result.winner)), f"{result.margin:g}"
        return words.format(winner=winner, margin=margin, score=score)

    def rules_in_words(self, setup: Setup) -> dict[str, list[str]]:
        return {
            _("Making a move"): [
                _("Black moves first."),
                _(
                    "A move puts a disc on an empty square, so that it and another disc of its "
                    "colour enclose an unbroken line of the opponent's discs."
                ),
                _("Every disc so enclosed, along a row, a column or a diagonal, is flipped."),
                _("A player who has no move must pass, and a player who has one may not."),
            ],
            _("The end"): [
                _("The game is over when neither player can move."),
                _("The player with more discs wins, and also gets the empty squares."),
            ],
        }

    def position_text(self, position: Position) -> str:
        """As in OBF: the squares from a1 to h8, and the side to move."""
        assert isinstance(position, Board)
        return f"{position.letters()} {'X' if position.to_move == BLACK else 'O'}"

    def read(self, path: Path) -> Iterator[Record]:
        from moyo.games.othello.records import read_records

        return read_records(path)

    def recognises(self, name: str, head: str) -> bool:
        from moyo.games.othello.records import recognises

        return recognises(name, head)

    def write(self, record: Record) -> str:
        return self.writers()[self.record_suffix](record)

    def writers(self) -> dict[str, Callable[[Record], str]]:
        from moyo.games.othello.records import WRITERS

        return WRITERS

    def glance(self, record: Record, moves: int | None) -> tuple[Position, dict[str, Any]]:
        from moyo.games.othello.records.summary import glance

        return glance(record, moves)

    def suite_readers(self) -> dict[str, Callable[[Path, str], Iterator["Case"]]]:
        from moyo.games.othello.suites import read_suite

        return {**super().suite_readers(), ".obf": read_suite}

    def solve(self, blackboard: "Blackboard", problem: Problem) -> Solution:
        from moyo.games.othello.solving import solve

        return solve(blackboard, problem)

    def perft(self, position: Position, depth: int) -> int:
        assert isinstance(position, Board)
        if depth > _DEPTH_AT_ONCE:  # in pieces, so that Ctrl-C is heard
            return super().perft(position, depth)
        return perft(position.mover, position.other, depth)

    def rehearsal(self) -> list[Position]:
        line = list(self.random_game(SETUP, random.Random(0), max(_REHEARSAL_MOVES)))
        return [line[moves - 1] for moves in _REHEARSAL_MOVES]


def score_text(result: Result) -> str | None:
    """As in 33-31, with Black's share of the squares first. None unless the game was counted."""
    if result.margin is None:
        return None
    black = (SQUARES + (result.margin if result.winner == BLACK else -result.margin)) / 2
    return f"{black:g}-{SQUARES - black:g}"


OTHELLO = Othello()
