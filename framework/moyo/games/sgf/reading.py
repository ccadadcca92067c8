"""From SGF's nodes to records."""

import itertools
from collections.abc import Iterable

from moyo.errors import BadRecord
from moyo.games.base import FIRST, SECOND, Edit, Turn
from moyo.games.collection import Notify
from moyo.games.game_type import GameType
from moyo.games.record import BareRecord, Node, Record
from moyo.games.sgf.letters import SETUP_COLOURS, SIDES, letters_of
from moyo.games.sgf.syntax import MOST_NODES, UNCLOSED, Item, Properties
from moyo.games.sgf.values import number

NO_GAME = "no game found; an SGF game starts with '(;'"

_PLAYERS = SIDES | {"1": FIRST, "2": SECOND}
_STEPS_AND_COMMENT = {*SIDES, *SETUP_COLOURS, "PL", "C"}


def take_header(items: list[Item], names: Iterable[str]) -> Properties:
    """Take out the game information. It may stand in any node before the first fork."""
    header: Properties = {}
    for item in itertools.takewhile(lambda item: item != "(", items):
        if isinstance(item, dict):
            for name in names:
                if name in item:
                    header.setdefault(name, []).extend(item.pop(name))
    return header


class Builder:
    """Grows a record's tree from a game's nodes."""

    def __init__(self, game: GameType, record: Record) -> None:
        self.record = record
        self.letters = letters_of(game, record.setup)
        self.setup_stones = 0

    def bare(self, items: list[Item]) -> BareRecord | None:
        """If the game holds only its information and moves on the board, and Black starts."""
        root, *runs = items
        if not (isinstance(root, dict) and _STEPS_AND_COMMENT.isdisjoint(root)):
            return None
        if not (runs and all(isinstance(run, list) for run in runs)):
            return None
        try:
            turns = list(map(self.letters.turns.__getitem__, itertools.chain(*runs)))
        except KeyError:
            return None
        if turns[0].side != FIRST:
            return None
        self.record.root.extras.update(root)
        return BareRecord.like(self.record, turns)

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
        return self.record

    def _add_moves(self, node: Node, moves: list[str]) -> Node:
        turns = self.letters.turns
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
        if not (points := self.letters.points_in(value)):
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
        _, width, height, *_ = self.record.setup
        return BadRecord(f"{where}, {text[:30]!r}, is off the {width}x{height} board")
