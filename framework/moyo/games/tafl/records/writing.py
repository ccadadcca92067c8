"""From a record to .otg text that OpenTafl loads."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from moyo.errors import MoyoError
from moyo.games.base import Edit, Turn
from moyo.games.record import Node, Record
from moyo.games.tafl.board import Board
from moyo.games.tafl.game_type import TAFL
from moyo.games.tafl.notation import move_name, position_text
from moyo.games.tafl.records import notes
from moyo.games.tafl.records.syntax import FILLER, MOST_NESTING, escaped, reference
from moyo.games.tafl.rules_strings import rules_string
from moyo.games.tafl.squares import ATTACKERS, DEFENDERS
from moyo.play.recorded_time import MAIN_TIME, OVERTIME, control_of, recorded_clocks

_ON_NODES = (notes.PUZZLE_PRELUDE, notes.PUZZLE_START, notes.TIME_REMAINING)
_TAG_NAMES = {sgf: name for name, sgf in notes.SGF_NAMES.items()}
_MOST_CAPTURES = 4  # that OpenTafl reads in one move; nor does it read a mercenary or a guard


@dataclass(eq=False)
class _Ply:
    """A position as the file has it: nodes that hold only notes are folded into their move's."""

    board: Board
    nodes: list[Node]
    parent: "_Ply | None" = None
    children: list["_Ply"] = field(default_factory=list)
    line: str = ""  # such as "3b.2.", and empty for the main line
    turn: int = 0
    index: int = 0  # within the turn

    @property
    def address(self) -> str:
        return f"{self.line}{self.turn}{chr(ord('a') + self.index)}"

    @property
    def comment(self) -> str:
        return "\n".join(node.comment for node in self.nodes if node.comment)


def write_otg(record: Record) -> str:
    return _Writer(record).text()


class _Writer:
    def __init__(self, record: Record) -> None:
        self._record, self._control = record, control_of(record)
        self._start = _plies(record)
        self._marks: dict[str, str] = {}
        self._uses_addresses = any(len(node.children) > 1 for node in record.root.walk())
        self._uses_addresses |= notes.puzzle_of(record) is not None
        self._end = self._start
        while self._end.children:
            self._end = self._end.children[0]

    def text(self) -> str:
        turns = "".join(self._turns())  # which finds the addresses that tags give
        tags = "".join(f"[{name}:{escaped(value)}]\n" for name, value in self._tags() if value)
        return f"{tags}\n{turns}"

    def _turns(self) -> Iterator[str]:
        """Each turn, then the variations on its moves, then the next turn."""
        self._note_marks(self._start)
        waiting = self._start.children[:1]
        if waiting and waiting[0].board is self._start.board:  # the main line has no move
            waiting = self._alternatives(waiting[0])[::-1]
        elif waiting:
            waiting[0].turn = 1
        while waiting:
            turn = [waiting.pop()]
            while (following := self._next(turn[-1])) and following.turn == turn[0].turn:
                turn.append(following)
            yield self._turn_text(turn)
            waiting += [following] if following else []
            waiting += [first for ply in turn for first in self._alternatives(ply)][::-1]

    def _next(self, ply: _Ply) -> _Ply | None:
        self._note_marks(ply)
        if not ply.children:
            return None
        child = ply.children[0]
        child.line, child.index = ply.line, self._index_of(child)
        child.turn = ply.turn + (child.index == 0)
        return child

    def _alternatives(self, ply: _Ply) -> list[_Ply]:
        """OpenTafl names them after the move replaced or, in a variation, the move before."""
        if ply.parent is None or ply.parent.children[0] is not ply:
            return []
        others = ply.parent.children[1:]
        if others and ply.line.count(".") >= 2 * MOST_NESTING:
            raise MoyoError(f"an .otg file holds variations at most {MOST_NESTING} deep")
        for number, other in enumerate(others, 1):
            other.line = f"{(ply.parent if ply.line else ply).address}.{number}."
            other.turn, other.index = 1, self._index_of(other)
        return others

    def _index_of(self, ply: _Ply) -> int:
        """Its place in the turn of the move before, or 0 if it opens the next."""
        before = ply.parent
        if before is None or before.parent is None:
            return 0
        if not self._uses_addresses:
            first = self._start.board.to_move
            is_new = before.board.to_move == first != before.parent.board.to_move
            return 0 if is_new else before.index + 1
        # OpenTafl ends a berserk turn early, and finds a variation only by its own count.
        boards = zip(ply.board.history(), range(before.index + 1), strict=False)
        return 0 if len({board.to_move for board, _ in boards}) > 1 else before.index + 1

    def _note_marks(self, ply: _Ply) -> None:
        for name in (notes.PUZZLE_PRELUDE, notes.PUZZLE_START):
            if any(name in node.extras for node in ply.nodes):
                self._marks[name] = ply.address

    def _turn_text(self, turn: list[_Ply]) -> str:
        first = turn[0]
        number = f"{first.line}{first.turn}a." if first.line else f"{first.turn}."
        words = [number, *[FILLER] * first.index, *map(_move_text, turn)]
        comments = list(map(self._commentary, turn))
        return " ".join(words) + (f"\n[{'|'.join(comments)}]\n\n" if any(comments) else "\n")

    def _commentary(self, ply: _Ply) -> str:
        text, node = escaped(ply.comment), ply.nodes[0]
        if node.time_left:
            clock = node.extras.get(notes.CLOCK, [""])[0]
            if notes.split_clock(f"{clock} {text}", bool(self._control)) != (node.time_left, text):
                clock = notes.clock_text(node.time_left, self._control) + " 0i"
            return f"{clock} {text}"
        if notes.split_clock(text, bool(self._control))[0]:  # it only looks like one
            return re.sub(r"[0-9]", lambda digit: reference(digit[0]), text, count=1)
        return text

    def _tags(self) -> Iterator[tuple[str, str]]:
        record, control = self._record, self._control
        own = {MAIN_TIME, *_ON_NODES, "result"}
        own |= {OVERTIME} if control and not (control.stones or control.increment) else set()
        for key, values in record.root.extras.items():
            name = _TAG_NAMES.get(key, key.lower())
            for value in () if key in own else values:
                yield name, value.replace("-", ".") if name == "date" else value
        yield from zip(("attackers", "defenders"), record.players, strict=True)
        yield from self._result_tags()
        if control:
            yield "time-control", notes.control_text(control)
        yield notes.TIME_REMAINING, self._time_remaining()
        yield "start-comment", self._start.comment
        yield from self._marks.items()
        board = self._start.board
        rules = board.rules_from_here()
        if rules != board.rules:
            yield "position", position_text(board.squares, rules.size)
            yield notes.RULES_BEFORE_SETUP, rules_string(board.rules)
        yield "rules", rules_string(rules)

    def _result_tags(self) -> Iterator[tuple[str, str]]:
        result, extras, board = self._record.result, self._record.root.extras, self._end.board
        if result is None and board.over and "result" not in extras:
            result = board.result()
        if result is None:
            yield "result", extras.get("result", ["?"])[-1]
            return
        void = not result.winner and result.how in ("forfeit", "disagreement")
        yield "result", "?" if void else {v: k for k, v in notes.WINNERS.items()}[result.winner]
        yield "termination", "" if "termination" in extras else notes.termination_of(result)

    def _time_remaining(self) -> str:
        for node in self._end.nodes:
            if notes.TIME_REMAINING in node.extras:
                return node.extras[notes.TIME_REMAINING][0]
        if not (self._control and any(node.time_left for node in self._end.nodes[0].path())):
            return ""
        clocks = recorded_clocks(self._record, self._end.nodes[0])
        sides = (ATTACKERS, DEFENDERS)
        return ", ".join(notes.clock_text(clocks[side].time_left, self._control) for side in sides)


def _plies(record: Record) -> _Ply:
    """The start, with all that the format can hold after it: no setting up once play has begun."""
    opening = notes.first_position(record).path()
    board = TAFL.replay(record.setup, (node.step for node in opening))
    assert isinstance(board, Board)
    start = _Ply(board, opening)
    main_line = set(record.root.main_line())
    left_out = sum(len(node.children) - 1 for node in opening[:-1])
    waiting = [(start, board, child) for child in reversed(opening[-1].children)]
    while waiting:
        ply, board, node = waiting.pop()
        is_setup = isinstance(node.step, Edit) and notes.AMENDMENT not in node.extras
        if is_setup or (isinstance(node.step, Turn) and node.step.side != board.to_move):
            if node in main_line:
                raise MoyoError("an .otg file cannot hold pieces set up after the first move")
            left_out += 1
            continue
        board = board.after(node.step) if node.step else board
        if isinstance(node.step, Turn):
            parent = _beside(ply) if ply.nodes[-1] in main_line and node not in main_line else ply
            parent.children.append(ply := _Ply(board, [node], parent))
        else:
            ply.nodes.append(node)
        waiting += [(ply, board, child) for child in reversed(node.children)]
    if left_out:
        logging.getLogger("moyo").warning(
            "an .otg file cannot hold variations that set up pieces: %d left out", left_out
        )
    return start


def _beside(ply: _Ply) -> _Ply:
    """Moves after the main line would lengthen it, so they follow a copy of its last move."""
    if ply.parent is None and not ply.children:  # with no move to copy, the start stands in
        ply.children.append(_Ply(ply.board, [Node()], ply))
    if ply.children or ply.parent is None:
        return ply
    copy = _Ply(ply.board, [Node(ply.nodes[0].step)], ply.parent)
    ply.parent.children.append(copy)
    return copy


def _move_text(ply: _Ply) -> str:
    """In full, unless OpenTafl could not read that."""
    step = ply.board.step
    assert ply.board.previous and isinstance(step, Turn)
    text = TAFL.move_text(ply.board.previous, step.move)
    has_letter = re.search(r"[mMgG][a-s]", text)
    return move_name(step.move) if has_letter or text.count("/") >= _MOST_CAPTURES else text
