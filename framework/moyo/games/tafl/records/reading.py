"""From the tags and turns of an .otg file to a record, with every move checked."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from moyo.errors import IllegalMove, MoyoError
from moyo.games.base import RESIGN, Result, Step, Turn, opponent
from moyo.games.collection import Notify, each_record
from moyo.games.files import read_text
from moyo.games.record import Node, Record
from moyo.games.tafl.board import Board
from moyo.games.tafl.departures import amendment
from moyo.games.tafl.game_type import TAFL
from moyo.games.tafl.notation import listed_captures, parse_move, square_name
from moyo.games.tafl.records import notes
from moyo.games.tafl.records.syntax import (
    MOST_IN_A_LINE,
    Source,
    WrittenGame,
    WrittenTurn,
    unescaped,
)
from moyo.games.tafl.rules_strings import parse_rules
from moyo.games.tafl.squares import ATTACKERS, DEFENDERS, SIDE, ends_of
from moyo.games.tafl.variants import rules_key
from moyo.play.clocks import TimeControl
from moyo.play.recorded_time import note_control

_NO_GAME = "no game found; an .otg file has a tag such as [rules:dim:7 ... start:/.../]"


def read_records(path: str | os.PathLike[str]) -> Iterator[Record]:
    return parse_otg(read_text(Path(path)), str(path))


def parse_otg(text: str, name: str = "the record") -> Iterator[Record]:
    """OpenTafl keeps one game in a file; several may follow one another here."""
    games = Source(text, name).games()
    return each_record(games, lambda game, notify: _Reader(game, notify).read(), name, _NO_GAME)


class _Reader:
    def __init__(self, game: WrittenGame, notify: Notify) -> None:
        self._tags, self._turns, self._notify = game.tags, game.turns, notify
        self._boards: dict[Node, Board] = {}
        self._nodes: dict[str, Node] = {}  # by address, as the file numbers its turns
        self._ends: dict[str, Node | None] = {}  # of each line so far; None if it broke off
        self._control: TimeControl | None = None
        self._resigned: dict[str, int] = {}  # the side, by the line that it ended

    def read(self) -> Record:
        record = self._start()
        self._main_line([turn for turn in self._turns if "." not in turn.address])
        if not (start := self._nodes["0a"]).children and any("." in x.address for x in self._turns):
            self._boards[start.add(None)] = self._boards[start]  # or one would be the main line
        # A variation may be written before the move that it replaces.
        for turn in sorted(self._turns, key=lambda turn: turn.address.count(".")):
            if "." in turn.address:
                self._variation(turn)
        *_, end = record.root.main_line()
        self._ending(record, end)
        self._last_clocks(end)
        for name in (notes.PUZZLE_PRELUDE, notes.PUZZLE_START):
            self._mark(name)
        for name, values in self._tags.items():
            values = [value.replace(".", "-") for value in values] if name == "date" else values
            record.root.extras[notes.SGF_NAMES.get(name, name)] = values
        return record

    def _tag(self, name: str) -> str:
        """Tags that are not taken stay among the root's extras."""
        return self._tags.pop(name, [""])[-1]

    def _start(self) -> Record:
        rules, position = self._tag("rules"), self._tag("position").strip()
        if not rules.strip():
            raise MoyoError("the game has no [rules:...] tag")
        rules = rules_key(parse_rules(rules, self._notify)) if ":" in rules else rules
        side = TAFL.start(TAFL.setup(rules=rules)).to_move
        record = Record(TAFL.setup(rules=self._tag(notes.RULES_BEFORE_SETUP) or rules))
        record.players = (self._tag("attackers"), self._tag("defenders"))
        node, board = record.root, TAFL.start(record.setup)
        node.comment, self._boards[node] = self._tag("start-comment"), board
        if position:
            side = self._first_mover(board.after(board.rearranged(position, side)))
            node = self._add(node, board.rearranged(position, side))
        self._nodes["0a"] = self._ends[""] = node
        with suppress(MoyoError):
            self._control = TimeControl.parse(self._tags.get("time-control", [""])[-1])
            self._tag("time-control")
            note_control(record, self._control)
        return record

    def _first_mover(self, board: Board) -> int:
        """A position does not say whose turn it is, but the first move does."""
        with suppress(MoyoError, IndexError):
            start = ends_of(parse_move(self._turns[0].moves[0]))[0]
            return board[start] & SIDE if start in board.pieces() else board.to_move
        return board.to_move

    def _add(self, parent: Node, step: Step) -> Node:
        board = self._boards[parent].after(step)
        self._boards[node := parent.add(step)] = board
        return node

    def _main_line(self, turns: list[WrittenTurn]) -> None:
        for count, turn in enumerate(turns):
            try:
                if _number(turn) != (due := _number(turns[0]) + count):
                    raise MoyoError(f"turn {due} should come here, not turn {_number(turn)}")
                self._extend("", turn)
            except MoyoError as error:
                raise MoyoError(f"line {turn.line}: {error}") from error

    def _variation(self, turn: WrittenTurn) -> None:
        """A faulty one is cut short, as OpenTafl cuts it, and does not cost the whole game."""
        line = turn.address.rpartition(".")[0] + "."
        try:
            if line not in self._ends:
                self._ends[line] = self._fork(turn)
            self._extend(line, turn)
        except MoyoError as error:
            self._ends[line] = None
            self._notify(
                f"line {turn.line}: the rest of variation {line[:40]} is left out: {error}"
            )

    def _fork(self, turn: WrittenTurn) -> Node | None:
        """Where a variation starts.

        It replaces the move that its address names. Within another variation, though, OpenTafl
        names the move before; which is meant shows in whose piece moves.
        """
        address = turn.address.rsplit(".", 2)[0]
        if not (named := self._nodes.get(address)):
            raise MoyoError(f"there is no move {address[:40]}")
        if not isinstance(named.step, Turn):
            return named
        follows = any(self._boards[named].is_playable(parse_move(m)) for m in turn.moves[:1])
        return named if "." in address and follows else named.parent

    def _extend(self, line: str, turn: WrittenTurn) -> None:
        if (node := self._ends[line]) is None:
            return
        for index, (text, comment) in enumerate(zip(turn.moves, turn.comments(), strict=False)):
            if line in self._resigned:
                raise MoyoError(f"{text[:40]} follows a resignation")
            if parse_move(text) == RESIGN:
                node.comment = "\n".join(filter(None, (node.comment, unescaped(comment))))
                self._resigned[line] = self._boards[node].to_move
                continue
            node = self._ends[line] = self._play(node, text, f"line {turn.line}")
            self._annotate(node, comment)
            self._nodes[f"{line}{_number(turn)}{chr(ord('a') + turn.fillers + index)}"] = node

    def _play(self, node: Node, text: str, where: str) -> Node:
        """By the written rules, or as OpenTafl played it where nothing else lets the game go on."""
        board, move = self._boards[node], parse_move(text)
        if board.move_number >= MOST_IN_A_LINE:
            raise MoyoError(f"a line has at most {MOST_IN_A_LINE:,} moves")
        try:
            node = self._add(node, Turn(board.to_move, move))
        except IllegalMove as error:
            if not (amended := amendment(board, move)):
                raise MoyoError(f"{text[:40]} is illegal: {error}") from error
            edit, difference = amended
            self._notify(f"{where}: {text[:40]} is read as by OpenTafl, which {difference}")
            node = self._add(node, edit)
            node.extras[notes.AMENDMENT] = []
            node = self._add(node, Turn(self._boards[node].to_move, move))
        if spared := listed_captures(text) - dict(self._boards[node].taken).keys():
            squares = ", ".join(map(square_name, sorted(spared)))
            self._notify(f"{where}: by these rules, {text[:40]} does not take {squares}")
        return node

    def _annotate(self, node: Node, comment: str) -> None:
        node.time_left, rest = notes.split_clock(comment, is_timed=bool(self._control))
        node.comment = unescaped(rest) if rest.strip() else ""
        written = comment.removesuffix(rest).strip()
        if node.time_left and written != notes.clock_text(node.time_left, self._control) + " 0i":
            node.extras[notes.CLOCK] = [written]

    def _ending(self, record: Record, end: Node) -> None:
        board, loser = self._boards[end], self._resigned.get("")
        resignation = Result(opponent(loser), how="resignation") if loser else None
        on_board = board.result() if board.over else resignation
        said = self._tags.get("result", [""])[-1].strip()
        if said in notes.WINNERS:
            termination = self._tags.get("termination", [""])[-1]
            record.result = notes.result_of(notes.WINNERS[said], termination, on_board)
        elif not said or resignation:
            record.result = on_board
        if said in notes.WINNERS or not on_board:
            self._tag("result")

    def _last_clocks(self, end: Node) -> None:
        """`time-remaining` stands for the clocks of last moves that have none."""
        if not (text := self._tag(notes.TIME_REMAINING)):
            return
        end.extras[notes.TIME_REMAINING] = [text]
        last = {node.step.side: node for node in end.path() if isinstance(node.step, Turn)}
        for side, clock in zip((ATTACKERS, DEFENDERS), text.split(","), strict=False):
            if side in last and not last[side].time_left:
                last[side].time_left = notes.split_clock(clock, is_timed=True)[0]

    def _mark(self, name: str) -> None:
        if address := self._tag(name).strip(". ").lower():
            if node := self._nodes.get(address) or self._nodes.get(address + "a"):
                node.extras[name] = []
            else:
                self._notify(f"{name} is left out, since there is no move {address[:40]}")


def _number(turn: WrittenTurn) -> int:
    return int(turn.address.rpartition(".")[2].rstrip("abcdefghijklmnopqrstuvwxyz"))
