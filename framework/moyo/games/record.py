"""A game's record: a tree of steps with its variations and comments, whatever the file format."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from moyo.errors import MoyoError
from moyo.games.base import Result, Setup, Step, Turn


@dataclass(eq=False, slots=True)
class Node:
    step: Step | None = None  # None at the root, and for a node that only holds notes
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)  # the main line first
    comment: str = ""
    time_left: tuple[float, int] | None = None  # the mover's seconds, and stones or periods
    extras: dict[str, list[str]] = field(default_factory=dict)  # markup and so on, by SGF name

    def add(self, step: Step | None, comment: str = "") -> "Node":
        self.children.append(child := Node(step, self, comment=comment))
        return child

    def main_line(self) -> Iterator["Node"]:
        """This node, and the first variation at each fork after it."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def path(self) -> list["Node"]:
        """The nodes from the root to this one."""
        nodes = [self]
        while nodes[-1].parent is not None:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def walk(self) -> Iterator["Node"]:
        """This node and all after it, parents before children and the main line first."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)


# Plain data with no nesting: each node names its parent by its place in the list.
FlatNode = tuple[int, Step | None, str, tuple[float, int] | None, dict[str, list[str]]]
FlatRecord = tuple[Setup, tuple[str, str], Result | None, tuple[str, ...], int, list[FlatNode]]


@dataclass(eq=False)
class Record:
    setup: Setup
    root: Node = field(default_factory=Node)
    players: tuple[str, str] = ("", "")  # first side, second side
    result: Result | None = None
    current: Node | None = None  # where play stands, if not at the end of the main line
    assumed: tuple[str, ...] = ()  # the fields of `setup` that the file did not give

    @property
    def is_bare(self) -> bool:
        """Whether it is known, without a look at the tree, to have no comments and no clocks."""
        return False

    def flat(self) -> FlatRecord:
        places = {node: place for place, node in enumerate(self.root.walk())}
        nodes = [
            (places[node.parent or node], node.step, node.comment, node.time_left, node.extras)
            for node in places
        ]
        return self.setup, self.players, self.result, self.assumed, places[self.line()[-1]], nodes

    @classmethod
    def from_flat(cls, flat: FlatRecord) -> "Record":
        setup, players, result, assumed, current, rows = flat
        nodes: list[Node] = []
        for parent, step, comment, time_left, extras in rows:
            nodes.append(node := nodes[parent].add(step) if nodes else Node())
            node.comment, node.time_left, node.extras = comment, time_left, extras
        return cls(setup, nodes[0], players, result, nodes[current], assumed)

    def __reduce__(self) -> tuple[Any, ...]:
        """Flat, since a long game is too deep for pickle's and copy's recursion."""
        return Record.from_flat, (self.flat(),), None if self.current else {"current": None}

    def line(self, moves: int | None = None) -> list[Node]:
        """The nodes from the root to where play stands, or up to just before move `moves + 1`."""
        nodes = self.current.path() if self.current else list(self.root.main_line())
        turns = [index for index, node in enumerate(nodes) if isinstance(node.step, Turn)]
        if moves is not None and not 0 <= moves <= len(turns):
            raise MoyoError(f"there is no move {moves}: the game has {len(turns)}")
        return nodes if moves in (None, len(turns)) else nodes[: turns[moves or 0]]

    def steps(self, moves: int | None = None) -> list[Step]:
        """Those along that line."""
        return steps_of(self.line(moves))


class BareRecord(Record):
    """One line of turns with no notes. Collections are large, so `root` is made on demand."""

    turns: list[Turn]
    information: dict[str, list[str]]  # the root's extras

    @classmethod
    def like(cls, blank: Record, turns: list[Turn]) -> Self:
        record = cls.__new__(cls)
        vars(record).update(vars(blank), turns=turns)
        record.information = vars(record).pop("root").extras
        return record

    @functools.cached_property
    def root(self) -> Node:  # type: ignore[override]
        node = root = Node(extras=self.information)
        for turn in self.turns:
            node.children.append(child := Node(turn, node, [], "", None, {}))
            node = child
        return root

    @property
    def is_bare(self) -> bool:
        return "root" not in vars(self)

    def steps(self, moves: int | None = None) -> list[Step]:
        is_listed = self.is_bare and 0 <= (moves or 0) <= len(self.turns)
        return [*self.turns[:moves]] if is_listed else super().steps(moves)


def steps_of(nodes: Iterable[Node]) -> list[Step]:
    return [node.step for node in nodes if node.step is not None]
