"""Ladders: chases in which every attacking move is an atari."""

from typing import ClassVar, NamedTuple

from moyo.blackboard.advice import RatedMove
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.types import module_type
from moyo.games.base import Point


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
        "captures": "captures {stones} in a ladder: {line}",
        "takes": "takes {stones}, which could otherwise run",
        "escapes": "keeps {stones} from dying in a ladder",
        "chases": "chases {stones} in a ladder that the stone at {point} breaks",
        "runs": "tries to save {stones}, but the ladder works: {line}",
    }

    def at(self, stone: int) -> Ladder | None:
        """The working ladder that this stone dies in."""
        return next((ladder for ladder in self.working if stone in ladder.stones), None)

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
            text="crosses die in a ladder, circles capture them, squares break a ladder",
        )
