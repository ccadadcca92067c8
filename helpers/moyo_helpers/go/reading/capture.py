"""`attack` and `defend`."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from moyo.games.base import opponent
from moyo.games.go import Board, Reading
from moyo_helpers.go.reading.capturing import Capture, solve
from moyo_helpers.go.reading.ko import fight
from moyo_helpers.go.reading.reader import Reader, Terms, Verdict, owner_of

_PLENTY = 4  # quiet moves


class Reach(NamedTuple):
    """How far the attacker may go."""

    quiet_moves: int  # those that are not ataris, captures or escapes from atari
    safe_liberties: int  # a chain with this many is out of reach


def attack(view: Board, stone: int, nodes: int, quiet_moves: int, safe_liberties: int) -> Reading:
    return _fight(view, stone, opponent(view[stone]), nodes, quiet_moves, safe_liberties)


def defend(view: Board, stone: int, nodes: int, quiet_moves: int, safe_liberties: int) -> Reading:
    """For a chain that `attack` may capture."""
    return _fight(view, stone, view[stone], nodes, quiet_moves, safe_liberties)


def _fight(
    view: Board, stone: int, first: int, nodes: int, quiet_moves: int, safe_liberties: int
) -> Reading:
    defender = owner_of(view, stone)
    with Reader(view, min(safe_liberties, 6)) as reader:
        terms = Terms(first, nodes, quiet_moves, _PLENTY, defender)
        return fight(aim(reader, stone, defender, chase_only=False), terms)


def aim(
    reader: Reader, stone: int, defender: int, *, chase_only: bool
) -> Callable[[Terms], Verdict]:
    """A way to read whether this stone is captured."""
    goal: Any = reader.goal(Capture)
    goal["target"], goal["defender"], goal["chase_only"] = stone, defender, chase_only
    return partial(reader.read, solve, goal)
