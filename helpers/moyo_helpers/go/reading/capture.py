"""`attack` and `defend`, with ko.

The first reading lets nobody retake a ko at once. If that mattered to the loser, a second gives the
loser ko threats. A fight that this turns round is a ko: good for the first reading's winner.
"""

from typing import NamedTuple

from moyo.games.base import Move, opponent
from moyo.games.go import PASS, Board, Outcome, Reading
from moyo_helpers.go.reading.reader import Reader

_KO_THREATS = 2  # enough to win a ko in two steps


class Reach(NamedTuple):
    """How far the attacker may go."""

    quiet_moves: int  # those that are not ataris, captures or escapes from atari
    safe_liberties: int  # a chain with this many is out of reach


def attack(view: Board, stone: int, nodes: int, quiet_moves: int, safe_liberties: int) -> Reading:
    return _fight(view, stone, opponent(view[stone]), nodes, quiet_moves, safe_liberties)


def defend(view: Board, stone: int, nodes: int, quiet_moves: int, safe_liberties: int) -> Reading:
    """For a chain that `attack` captures."""
    return _fight(view, stone, view[stone], nodes, quiet_moves, safe_liberties)


def _fight(
    view: Board, stone: int, first: int, nodes: int, quiet_moves: int, safe_liberties: int
) -> Reading:
    with Reader(view, stone, safe_liberties) as reader:
        best = plain = reader.read(first, nodes, quiet_moves)
        outcome = Outcome.WORKS if plain.wins else Outcome.FAILS
        spent, finished = plain.nodes, plain.finished
        if plain.needs_ko:
            loser = opponent(first) if plain.wins else first
            ko = reader.read(first, nodes, quiet_moves, ko_master=loser, threats=_KO_THREATS)
            spent, finished = spent + ko.nodes, finished and ko.finished
            if ko.wins != plain.wins:
                outcome = Outcome.GOOD_KO if plain.wins else Outcome.BAD_KO
            if ko.wins:
                best = ko
    if outcome == Outcome.FAILS:
        return Reading(outcome, None, best.line, spent, finished)
    return Reading(outcome, best.line[0] if best.line else Move(PASS), best.line, spent, finished)
