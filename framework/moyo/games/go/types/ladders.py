"""Ladders: chases in which every attacking move is an atari."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.go.board import Board
from moyo.games.go.points import PASS, distance
from moyo.games.go.readings import POINTS_PER_STONE
from moyo.language import N_, _

CONFIDENCE = 0.4  # a ladder is sure, but it does not know of nets, or whether the stones matter
_AFAR = 3  # lines from the chain, for a stone to be called a ladder breaker


class Ladder(NamedTuple):
    stones: tuple[Point, ...]  # the chain that is chased
    move: Point  # the attacker's: the first atari, or the capture of a chain in atari
    line: tuple[Point, ...]  # the longest chase; a chain in atari moves first, else the attacker
    breakers: tuple[Point, ...]


@module_type(400, game="go")
class Ladders:
    """The chains that die in a ladder, and the ladder breakers."""

    # Chains that die if the attacker moves first, and chains in atari that cannot run.
    # Their breakers are the empty points where one more friendly stone would save them.
    working: tuple[Ladder, ...]
    # Their breakers are the stones without which the ladder would work.
    broken: tuple[Ladder, ...]
    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {
        "captures": N_("captures {stones} in a ladder: {line}"),
        "takes": N_("takes {stones}, which could otherwise run"),
        "escapes": N_("keeps {stones} from dying in a ladder"),
        "chases": N_("chases {stones} in a ladder that the stone at {point} breaks"),
        "runs": N_("tries to save {stones}, but the ladder works: {line}"),
        "breaks": N_("is a ladder breaker for {stones}"),
        "prepares": N_("makes the ladder against {stones} work"),
    }
    implies: ClassVar = {
        "breaks": ("ladders.escapes", "tactics.saves"),
        "runs": ("tactics.exposes",),
        "prepares": ("tactics.threatens",),
    }

    def at(self, stone: int) -> Ladder | None:
        """The working ladder that this stone dies in."""
        return next((ladder for ladder in self.working if stone in ladder.stones), None)

    def effects(self, after: "Ladders", board: Board, move: int) -> Iterator[RatedMove]:
        """What a stone does to ladders far away."""
        broken = {ladder.stones for ladder in self.broken}
        for ladder in self.working + after.working if move != PASS else ():
            stones = ladder.stones
            if min(distance(move, stone) for stone in stones) < _AFAR:
                continue
            if board[stones[0]] == board.to_move:
                kind, is_true = "breaks", move in ladder.breakers and not after.at(stones[0])
            else:
                kind, is_true = "prepares", stones in broken and len(ladder.line) >= 2 * _AFAR
            if is_true:
                reason = Reason(kind, stones, (move,))
                yield RatedMove(move, POINTS_PER_STONE * len(stones), CONFIDENCE, (reason,))

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = {}
        for ladder in self.broken:
            marks.update(dict.fromkeys(ladder.breakers, "square"))
        for ladder in self.working:
            marks.update(dict.fromkeys(ladder.stones, "cross"))
            marks[ladder.move] = "circle"
        return Drawing(
            marks=marks,
            lines=tuple(ladder.line for ladder in self.working if ladder.line),
            text=_("crosses die in a ladder, circles capture them, squares break a ladder"),
        )
