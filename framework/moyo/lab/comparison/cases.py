"""A case is a position, a question and perhaps the right answer; an outcome is how one went."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from moyo.blackboard.drawing import Drawing
from moyo.games.base import Setup, Step
from moyo.games.problem import Brief

# Questions that the lab puts by itself. Any other is one that a type declares.
BEST_MOVE = "best_move"  # COLOUR: the choice of a player, a policy or an adviser
WHOLE_RESULT = "result"
FINAL_SCORE = "final_score"  # asked at the end of a game, of a type that declares it


class Line(NamedTuple):
    """A position, as the way to it."""

    setup: Setup
    steps: tuple[Step, ...]
    # For outside engines that limit their reading by depth:
    tried: int = 0  # how many of the last steps are trial moves
    deeper: int = 0  # how far the suite has raised the limits
    brief: Brief | None = None  # if it is a problem


class Expected(NamedTuple):
    text: str  # as shown
    pattern: str  # a regular expression
    negated: bool = False
    winner: str = ""  # how the answer starts, if it is a score and at least names the winner

    def accepts(self, answer: str) -> bool:
        # In GNU Go's files an anchor binds only the nearest alternative: `1 A1|B2` takes `1 B2`.
        # Whole words keep `A1|B2` from taking `A19`.
        found = re.search(rf"(?<!\S)(?:^{self.pattern}$)(?!\S)", answer, re.IGNORECASE)
        return bool(found) != self.negated


class Case(NamedTuple):
    suite: str
    name: str  # unique in a run, and the same in the next
    question: str  # as a GTP command
    expected: Expected | None
    line: Callable[[], Line]  # raises MoyoError if the position cannot be set up
    obstacle: str = ""  # why it cannot be asked, if the suite knows
    otherwise: "Case | None" = None  # to ask instead, of a type that does not take this question


class Skipped(NamedTuple):
    name: str
    reason: str


# The fourth is for a case without an expected answer, and the last is the case's own fault.
Status = Literal[
    "solved", "wrong", "unanswered", "answered", "error", "crash", "timeout", "invalid"
]
ANSWERED = ("solved", "wrong", "answered")


class Outcome(NamedTuple):
    status: Status
    answer: str  # or what went wrong
    seconds: float = 0.0
    dependency_seconds: float = 0.0
    nodes: int | None = None
    drawing: Drawing | None = None  # of a whole result
