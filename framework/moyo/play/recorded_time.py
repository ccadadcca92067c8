"""The time control and the clocks, as a record holds them in any game."""

import re
from contextlib import suppress
from itertools import chain

from moyo.errors import MoyoError
from moyo.games.base import FIRST, SECOND, Turn
from moyo.games.record import Node, Record
from moyo.play.clocks import Clock, TimeControl

MAIN_TIME, OVERTIME = "TM", "OT"  # among the root's extras, as SGF names and words them

_OVERTIME = re.compile(
    r"(?:(\S+) (?:byo-yomi|canadian|fischer))?(?:,? ?([0-9.]{1,20}) as a turn begins)?"
)


def note_control(record: Record, control: TimeControl) -> None:
    words = {
        f"{control.periods}x{control.period:g} byo-yomi": control.periods,
        f"{control.stones}/{control.period:g} Canadian": control.stones,
        f"{control.increment:g} fischer": control.increment,
        f"{control.credit:g} as a turn begins": control.credit,
    }
    record.root.extras[MAIN_TIME] = [f"{control.main:.9g}"]
    if overtime := ", ".join(text for text, applies in words.items() if applies):
        record.root.extras[OVERTIME] = [overtime]


def control_of(record: Record) -> TimeControl | None:
    """None if the record gives none, or words it in some way of its own."""
    main, overtime = (record.root.extras.get(name, [""])[0] for name in (MAIN_TIME, OVERTIME))
    if parts := _OVERTIME.fullmatch(overtime.lower()):
        with suppress(MoyoError, ValueError):
            control = TimeControl.parse(f"{main}+{parts[1]}" if parts[1] else main)
            return control._replace(credit=float(parts[2] or 0))
    return None


def clocks_at(node: Node, control: TimeControl) -> dict[int, Clock]:
    """Each side's clock as its last move up to here left it."""
    start = control.start()
    clocks: dict[int, Clock] = {}
    while node.parent is not None and len(clocks) < 2:
        if isinstance(node.step, Turn) and node.time_left:
            clocks.setdefault(node.step.side, start.told(*node.time_left))
        node = node.parent
    return {FIRST: start, SECOND: start} | clocks


def recorded_clocks(record: Record, node: Node) -> dict[int, Clock]:
    """For a replay: none if no time is noted, and without a control only those that are."""
    if not any(each.time_left for each in chain(node.path(), record.root.main_line())):
        return {}
    if control := control_of(record):
        return clocks_at(node, control)
    unknown = TimeControl(0.0, period=1.0, periods=1)
    clocks = clocks_at(node, unknown)
    return {side: clock for side, clock in clocks.items() if clock != unknown.start()}
