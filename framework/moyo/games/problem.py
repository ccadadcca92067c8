"""A problem as a record poses it, and its solution, in any game."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from moyo.blackboard.effort import Effort
from moyo.games.base import FIRST, SECOND, Edit, Position, Step, Turn
from moyo.games.record import Node, Record, steps_of

if TYPE_CHECKING:
    from moyo.games.game_type import GameType

_HINT = re.compile(r"\(hint:((?:[^()]|\([^()]*\))*+)\)?", re.IGNORECASE)


class Brief(NamedTuple):
    """What a problem tells the solver besides its position. It never holds the answer."""

    statement: str = ""  # such as "Black to play and live."
    marked: tuple[int, ...] = ()  # the pieces that it is about

    def about(self, game: "GameType", position: Position, points: Iterable[int | str]) -> "Brief":
        """With these pieces, if any are named, in place of the marked ones."""
        named = tuple(game.parse_point(p) if isinstance(p, str) else p for p in points)
        for point in named:
            game.unit_at(position, point)  # refuses an empty point
        return self._replace(marked=named or self.marked)


class Puzzle(NamedTuple):
    """A record that is meant to be played, with the moves after `start` hidden."""

    start: Node
    prelude: Node  # where it opens; the moves from here to the start are there to be seen
    is_strict: bool  # whether only the record's moves may be played


class Problem(NamedTuple):
    position: Position
    brief: Brief
    effort: Effort  # `seconds` limits only the tree
    with_tree: bool


@dataclass(frozen=True)
class Solution:
    move: int | None  # the key move or, if nothing works, the best try
    verdict: str  # one word, for programs
    words: str  # the verdict as a sentence
    proved: bool
    line: tuple[int, ...] = ()  # best play, starting with the move
    target: tuple[int, ...] = ()  # the pieces that the verdict is about
    nodes: int = 0
    record: Record | None = None  # the position, and the solution tree from it
    figures: Mapping[str, int | None] = field(default_factory=dict)  # the game's own, like a score

    def to_data(self, game: "GameType") -> dict[str, Any]:
        return {
            "move": None if self.move is None else game.move_name(self.move),
            **self.figures,
            "verdict": self.verdict,
            "proved": self.proved,
            "words": self.words,
            "target": [game.point_name(point) for point in self.target],
            "line": [game.move_name(move) for move in self.line],
            "nodes": self.nodes,
        }


def posed(game: "GameType", record: Record, moves: int | None = None) -> tuple[list[Step], Brief]:
    """The steps to a record's problem, and its brief. Nothing after that position is read.

    A puzzle says where its problem is. A record that starts with pieces of both sides poses it
    there, since any moves are answers. Any other is a game, and poses it at the end.
    """
    nodes = record.line(moves)
    opening = list(takewhile(lambda node: not isinstance(node.step, Turn), nodes))
    if moves is None and (start := game.problem_start(record)):
        nodes = start.path()
    elif moves is None and has_both_sides(steps_of(opening)):
        nodes = opening
    steps = steps_of(nodes)
    brief = brief_of(game, record, nodes)
    knows_turn = any(isinstance(n.step, Turn) or (n.step and n.step.to_move) for n in record.line())
    for side in () if knows_turn else (FIRST, SECOND):
        if re.match(rf"\W*{game.side_name(side)}\s+to\b", brief.statement, re.IGNORECASE):
            steps.append(Edit((), side))
    return steps, brief


def brief_of(game: "GameType", record: Record, nodes: list[Node]) -> Brief:
    """From the notes on the last position of this line, up to any fork."""
    moved = [at for at, node in enumerate(nodes) if isinstance(node.step, Turn)]
    noted = nodes[moved[-1] if moved else 0 :]
    # A fork before the first move starts the variations, whose notes may give the answer away.
    forks = [at for at, node in enumerate(noted) if len(node.children) > 1]
    noted = noted[: forks[0] + 1] if forks else noted
    marked = {point for node in noted for point in game.markup(record.setup, node).marks}
    marked -= {game.destination(n.step.move) for n in noted if isinstance(n.step, Turn)}
    return Brief("\n".join(node.comment for node in noted if node.comment), tuple(sorted(marked)))


def split_hints(comment: str) -> tuple[str, list[str]]:
    """A comment without its hints, which are written as in `(hint: look left)`, and the hints."""
    return _HINT.sub("", comment).strip(), [hint.strip() for hint in _HINT.findall(comment)]


def has_both_sides(steps: list[Step]) -> bool:
    """Whether these steps set up pieces of both sides, as no handicap does."""
    edits = (step for step in steps if isinstance(step, Edit))
    return len({side for edit in edits for _, side in edit.pieces if side}) > 1
