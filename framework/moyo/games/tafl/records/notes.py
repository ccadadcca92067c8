"""What an .otg record says besides its moves: tags, results, clocks and puzzles.

Tags are kept among the root's extras, by their SGF names where they have one.
"""

import re
from collections.abc import Mapping

from moyo.games.base import NOBODY, Result, Turn
from moyo.games.problem import Puzzle
from moyo.games.record import Node, Record
from moyo.games.tafl.squares import ATTACKERS, DEFENDERS
from moyo.play.clocks import TimeControl

TimeLeft = tuple[float, int]

SGF_NAMES = {
    "event": "EV",
    "game": "GN",
    "site": "PC",
    "date": "DT",
    "round": "RO",
    "annotator": "AN",
    "overtime": "OT",  # Moyo's own, for a clock that `time-control` cannot express
}
WINNERS: Mapping[str, int] = {"1": ATTACKERS, "-1": DEFENDERS, "0": NOBODY}

# OpenTafl passes over `position`, so Moyo puts that position in `rules` and the real ones here.
RULES_BEFORE_SETUP = "rules-before-setup"
PUZZLE_MODE = "puzzle-mode"

# Among the extras of the nodes that they are about, which stay the same as the tree grows.
PUZZLE_START, PUZZLE_PRELUDE = "puzzle-start", "puzzle-prestart"
TIME_REMAINING = "time-remaining"
AMENDMENT = "amendment"  # marks an edit that the reader made, which is not written
CLOCK = "clock"  # as it was written, where that says more than the node's `time_left`

_CLOCK = re.compile(r"\s*([0-9]{1,9})(?:\s([0-9]{1,9})/([0-9]{1,9}))?(\s[0-9]{1,9}i)?(?:\s|\Z)")
_TERMINATIONS = {
    "resignation": r"resign",
    "time": r"\btime|\bflag",
    "forfeit": r"forfeit",
    "disagreement": r"disagree",
}


def split_clock(comment: str, is_timed: bool) -> tuple[TimeLeft | None, str]:
    """The clock that a comment opens with, and the rest. "3 ways to win" needs no clock."""
    clock = _CLOCK.match(comment)
    if not clock or not (is_timed or clock[2] or clock[4] or clock[0] == comment):
        return None, comment
    main, period, periods = (int(number or 0) for number in clock.groups()[:3])
    return (float(main), 0) if main or not periods else (period, periods), comment[clock.end() :]


def clock_text(time_left: TimeLeft, control: TimeControl | None) -> str:
    """In whole seconds, which is all that OpenTafl reads."""
    seconds, count = time_left
    if count:
        return f"0 {int(seconds)}/{count}"
    period, periods = (control.period, control.periods) if control else (0, 0)
    return f"{int(seconds)} {int(period) if periods else 0}/{periods}"


def control_text(control: TimeControl) -> str:
    overtime = f"{control.period if control.periods else 0:.9g}/{control.periods}"
    return f"{control.main:.9g} {overtime} {control.credit or control.increment:.9g}i"


def result_of(winner: int, termination: str, on_board: Result | None) -> Result:
    """A game that was won off the board was resigned, unless its `termination` says otherwise."""
    if on_board and on_board.winner == winner:
        return on_board
    said = (how for how, words in _TERMINATIONS.items() if re.search(words, termination.lower()))
    return Result(winner, how=next(said, "resignation" if winner else "count"))


def termination_of(result: Result) -> str:
    return result.how if result.how in _TERMINATIONS else ""


def puzzle_of(record: Record) -> Puzzle | None:
    mode = record.root.extras.get(PUZZLE_MODE, [""])[0].strip().lower()
    if mode not in ("loose", "strict"):
        return None
    prelude, start = (marked(record, name) for name in (PUZZLE_PRELUDE, PUZZLE_START))
    start = start or prelude or first_position(record)
    return Puzzle(
        start, prelude if prelude in start.path() and prelude else start, mode == "strict"
    )


def first_position(record: Record) -> Node:
    """The root, or the node that sets up the record's `position`."""
    node = record.root
    while node.children and not isinstance(node.children[0].step, Turn):
        if node.children[0].step is None and node.children[1:]:  # the game ended before any move
            break
        node = node.children[0]
    return node


def marked(record: Record, name: str) -> Node | None:
    return next((node for node in record.root.walk() if name in node.extras), None)
