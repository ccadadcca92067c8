"""From SGF's nodes to records."""

import itertools
import logging
from collections.abc import Iterable, Iterator, Sequence

from moyo.errors import BadRecord, MoyoError
from moyo.games.base import Edit, Turn
from moyo.games.go.points import BLACK, WHITE
from moyo.games.go.records.coordinates import (
    SETUP_COLOURS,
    SIDES,
    points_in,
    turns_by_text,
)
from moyo.games.go.records.syntax import MOST_NODES, UNCLOSED, Item, Properties, split_games
from moyo.games.go.records.terms import HEADER, Notify, blank_record, number
from moyo.games.record import Node, Record

_PLAYERS = SIDES | {"1": BLACK, "2": WHITE}
_MOST_NOTICES = 10  # for one file


def parse_sgf(text: str) -> Iterator[Record]:
    """The games in SGF text. Each is parsed when it is asked for."""
    return records_of(split_games(text))


def records_of(
    games: Iterable[list[Item]], source: str = "", usual_rules: str | None = None
) -> Iterator[Record]:
    """Refusals and notices name the source and the game. No notice is given twice."""
    prefix, count = f"{source}: " if source else "", 0
    noticed: set[str] = set()

    def notify(notice: str) -> None:
        if notice not in noticed and len(noticed) < _MOST_NOTICES:
            noticed.add(notice)
            logging.getLogger("moyo").warning("%sgame %d: %s", prefix, count + 1, notice)

    try:
        for items in games:
            yield _Builder(blank_record(_header(items), notify, usual_rules)).build(items, notify)
            count += 1
    except MoyoError as error:
        raise BadRecord(f"{prefix}game {count + 1}: {error}") from error
    if not count:
        raise BadRecord(f"{prefix}no game found; an SGF game starts with '(;'")


def _header(items: list[Item]) -> Properties:
    """Take out the game information. It may stand in any node before the first fork."""
    header: Properties = {}
    for item in itertools.takewhile(lambda item: item != "(", items):
        if isinstance(item, dict):
            for name in HEADER:
                if name in item:
                    header.setdefault(name, []).extend(item.pop(name))
    return header


class _Builder:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.size = (record.setup.width, record.setup.height)
        self.turns = turns_by_text(*self.size)
        self.setup_stones = 0

    def build(self, items: list[Item], notify: Notify) -> Record:
        node, forks = self.record.root, []
        for item in items:
            if isinstance(item, list):
                node = self._add_moves(node, item)
            elif isinstance(item, dict):
                node = self._add_node(node, item, is_root=item is items[0])
            elif item == "(":
                forks.append(node)
            elif item == UNCLOSED:
                notify("the position has no closing bracket; check that the file is not truncated")
            else:
                node = forks.pop()
        _settle_first_turn(self.record, notify)
        return self.record

    def _add_moves(self, node: Node, moves: list[str]) -> Node:
        turns = self.turns
        try:
            for move in moves:
                child = Node(turns[move], node, [], "", None, {})
                node.children.append(child)
                node = child
        except KeyError:
            raise self._off_the_board(node, "move {}", move) from None
        return node

    def _add_node(self, parent: Node, properties: Properties, is_root: bool) -> Node:
        """Setup and a move become two nodes. The notes go to the last, or stay at the root."""
        node = parent
        if edit := self._edit(parent, properties):
            node = node.add(edit)
        for letter in [name for name in properties if name in SIDES]:
            moves = [f"{letter}[{value.strip()}]" for value in properties.pop(letter)]
            node = self._add_moves(node, moves)
            if (seconds := number(properties.get(f"{letter}L", [""])[0])) is not None:
                del properties[f"{letter}L"]
                node.time_left = (seconds, int(number(properties.pop(f"O{letter}", [""])[0]) or 0))
        if node is parent and not is_root:
            node = node.add(None)
        noted = parent if is_root else node
        noted.comment = "\n".join(properties.pop("C", ()))
        noted.extras.update(properties)
        return node

    def _edit(self, parent: Node, properties: Properties) -> Edit | None:
        pieces: dict[int, int] = {}
        for name in [name for name in properties if name in SETUP_COLOURS]:
            for value in filter(None, map(str.strip, properties.pop(name))):
                pieces.update(dict.fromkeys(self._points(parent, name, value), SETUP_COLOURS[name]))
        player = properties.pop("PL", [""])[0].strip()
        to_move = _PLAYERS.get(player[:1].upper())
        if player and not to_move:
            raise BadRecord(f"PL[{player[:20]}] names no colour; write PL[B] or PL[W]")
        return Edit(tuple(pieces.items()), to_move) if pieces or to_move else None

    def _points(self, parent: Node, name: str, value: str) -> list[int]:
        if not (points := points_in(value, *self.size)):
            raise self._off_the_board(parent, "the setup before move {}", f"{name}[{value[:20]}]")
        self.setup_stones += len(points)
        if self.setup_stones > MOST_NODES:
            raise BadRecord(f"the game has more than {MOST_NODES:,} setup stones")
        return points

    def _off_the_board(self, parent: Node, where: str, text: str) -> BadRecord:
        path = parent.path()
        where = where.format(1 + sum(isinstance(node.step, Turn) for node in path))
        if parent.children or any(a.children[0] is not b for a, b in itertools.pairwise(path)):
            where += " of a variation"
        width, height = self.size
        return BadRecord(f"{where}, {text[:30]!r}, is off the {width}x{height} board")


def is_handicap(pieces: Sequence[tuple[int, int]]) -> bool:
    return len(pieces) > 1 and all(colour == BLACK for _, colour in pieces)


def _settle_first_turn(record: Record, notify: Notify) -> None:
    """Without PL, the first move says who starts. With no move either, White follows a handicap."""
    edited, edit, first_side = None, Edit(()), None
    pieces: list[tuple[int, int]] = []
    for node in record.root.main_line():
        if isinstance(node.step, Turn):
            first_side = node.step.side
            break
        if node.step is not None:
            if node.step.to_move:
                return
            edited, edit = node, node.step
            pieces += edit.pieces
    if first_side == BLACK or (first_side is None and not is_handicap(pieces)):
        return
    if edited is None:
        if record.setup.handicap > 1:
            notify(f"the handicap is {record.setup.handicap}, but the record places no stones")
        edited = Node(None, record.root, record.root.children)
        record.root.children = [edited]
        for child in edited.children:
            child.parent = edited
    edited.step = edit._replace(to_move=WHITE)
