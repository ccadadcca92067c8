"""`attack` and `defend`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from moyo.errors import MoyoError
from moyo.games.base import opponent
from moyo.games.go import Board, Outcome, Reading
from moyo_helpers.go.tactics.candidates import MOST_LIBERTIES
from moyo_helpers.go.tactics.capturing import PLENTY, Capture, solve
from moyo_helpers.go.tactics.ko import weighed_fight
from moyo_helpers.go.tactics.reader import Reader, Terms, Verdict, owner_of
from moyo_helpers.go.tactics.weights import Weights, load_weights

BUNDLED = Path(__file__).with_name("capture.npz")
_LONG_LADDER = 7  # moves; a shorter chase might end in a snapback, which only the guide reads


class Reach(NamedTuple):
    """How far a reading goes."""

    quiet_moves: int  # the attacker's: those that are not ataris, captures or escapes from atari
    safe_liberties: int  # a chain with this many is out of reach
    haste: float = 0.3  # as in `guide`
    proof_nodes: int = 0  # for checking a capture against every legal move


IN_PLAY = Reach(quiet_moves=2, safe_liberties=4)
ON_DEMAND = Reach(quiet_moves=16, safe_liberties=6, haste=0.1, proof_nodes=2000)


def attack(view: Board, stone: int, nodes: int, *reach: Any) -> Reading:
    """The last arguments are those of a `Reach`, spread out so that the memo can keep them."""
    return _fight(view, stone, opponent(owner_of(view, stone)), nodes, Reach(*reach))


def defend(view: Board, stone: int, nodes: int, *reach: Any) -> Reading:
    """For a chain that `attack` may capture."""
    return _fight(view, stone, owner_of(view, stone), nodes, Reach(*reach))


def _fight(view: Board, stone: int, first: int, nodes: int, reach: Reach) -> Reading:
    if reach.safe_liberties > MOST_LIBERTIES:
        raise MoyoError(f"a chain is safe with at most {MOST_LIBERTIES} liberties")
    defender = view[stone]
    with Reader(view, reach.safe_liberties) as reader:
        read = aim(reader, stone, defender, reach, load_weights(BUNDLED))
        terms = Terms(first, nodes, reach.quiet_moves, PLENTY, defender)
        reading = weighed_fight(read, terms, reach.proof_nodes)
        if first == defender or reading.outcome:
            return reading
        # The guide may not think a ladder worth starting, since it cannot see where it ends.
        chase = aim_chase(reader, stone, defender)(terms._replace(allowance=0))
    if chase.finished and chase.wins and not chase.needs_ko and len(chase.line) >= _LONG_LADDER:
        return Reading(Outcome.WORKS, chase.line[0], chase.line, reading.nodes + chase.nodes)
    return reading


def aim(
    reader: Reader, stone: int, defender: int, reach: Reach, weights: Weights
) -> Callable[[Terms], Verdict]:
    """A way to read whether this stone is captured."""
    goal: Any = reader.goal(Capture)
    goal["target"], goal["defender"], goal["chase_only"] = stone, defender, False
    weights.install(goal["guide"], reach.haste)
    return partial(reader.read, solve, goal)


def aim_chase(reader: Reader, stone: int, defender: int) -> Callable[[Terms], Verdict]:
    """A way to read whether it is captured by ataris alone. It reads each line to its end."""
    goal: Any = reader.goal(Capture)
    goal["target"], goal["defender"], goal["chase_only"] = stone, defender, True
    goal["guide"]["haste"] = goal["guide"]["dive"] = 0
    return partial(reader.read, solve, goal)
