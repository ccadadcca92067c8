"""The three ways to read a frame, with ko: `prove`, `estimate`, and `read`, which does both.

Each answers for the side that moves first, DEFENDER or ATTACKER, and may be held to one move.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from moyo.games.go import BLACK, WHITE, Certainty, Outcome, Reading
from moyo.games.go.points import NOWHERE, POINTS
from moyo.kernels import allocate
from moyo_helpers.go.life_and_death import prover
from moyo_helpers.go.life_and_death.alpha_beta import Searcher, deepen
from moyo_helpers.go.life_and_death.features import MOST_THREATS
from moyo_helpers.go.life_and_death.frame import Frame
from moyo_helpers.go.life_and_death.judge import equip
from moyo_helpers.go.life_and_death.rules import DEFENDER
from moyo_helpers.go.point_sets.sets import near
from moyo_helpers.go.tactics.ko import fight
from moyo_helpers.go.tactics.reader import Reader, Terms, Verdict

# The judge's odds, as logarithms:
_TRUST = 4.5  # at which an estimate by proof numbers reads no further
# Below this an estimate by alpha-beta is only a guess. Each tenfold of nodes takes one off it.
_DOUBT, _LEAST_DOUBT = 6.0, 1.0
_KO_SWING = 2.5  # by which ko threats must move a score, for the fight to count as a ko

_PROVABLE = 26  # empty points, at most, in a frame that is worth trying to prove
_PROOF_SHARE = 3  # divides the nodes, for a proof of what has been estimated


_idle: list[Searcher] = []


def read(frame: Frame, side: int, nodes: int, only_move: int = NOWHERE) -> Reading:
    """An estimate, which a proof then confirms or overturns if the fight is small enough."""
    guess = estimate(frame, side, nodes, only_move)
    if frame.empty.bit_count() > _PROVABLE:
        return guess
    nodes = nodes // _PROOF_SHARE + 1
    first = only_move if guess.move is None else guess.move
    found = _solve(frame, side, nodes, first, math.inf)
    if found.certainty and found.outcome != Outcome.WORKS and first != only_move:
        best = _solve(frame, side, nodes, only_move, math.inf)  # another move may do better
        if (best.outcome, best.certainty) != (found.outcome, found.certainty):
            found = best
    if not found.certainty:
        return guess._replace(nodes=guess.nodes + found.nodes)
    found = _certified(frame, side, nodes, only_move, found)
    return found._replace(nodes=guess.nodes + found.nodes)


def prove(frame: Frame, side: int, nodes: int, only_move: int = NOWHERE) -> Reading:
    """By proof numbers alone. With no proof in reach, it trusts the judge in clear positions."""
    if frame.empty.bit_count() <= _PROVABLE:
        found = _solve(frame, side, nodes // 2 + 1, only_move, math.inf)
        if found.certainty:
            return _certified(frame, side, nodes // 2 + 1, only_move, found)
    return _certified(frame, side, nodes, only_move, _solve(frame, side, nodes, only_move, _TRUST))


def estimate(frame: Frame, side: int, nodes: int, only_move: int = NOWHERE) -> Reading:
    """By alpha-beta alone."""
    scores: list[float] = []
    taken_by_us = near(frame.ko) & (frame.own if side == DEFENDER else frame.foe)
    with _searcher(frame._replace(ko=0) if taken_by_us else frame) as searcher:

        def search(terms: Terms) -> Verdict:
            threats = min(terms.threats, MOST_THREATS) * (1 if terms.ko_master == BLACK else -1)
            score, length = deepen(searcher, side, threats, only_move, terms.nodes)
            scores.append(score)
            wins, line = score > 0, tuple(searcher["line"][:length].tolist())
            met_ko = bool(searcher["met_ko"][1 - side if wins else side])
            return Verdict(wins, True, False, met_ko, int(searcher["nodes"]), line, score)

        found = fight(search, _terms(side, nodes, only_move), swing=_KO_SWING)
    margin = min(map(abs, scores[: 2 if found.outcome.is_ko else 1]))
    in_doubt = margin < max(_DOUBT - math.log10(nodes), _LEAST_DOUBT)
    return found._replace(certainty=Certainty.UNKNOWN) if in_doubt else found


def essentials(frame: Frame) -> Frame:
    """Only a proof looks at a frame's doubts, so in a wide one they need not hinder reuse."""
    return frame._replace(assumed=0, shaky=0) if frame.empty.bit_count() > _PROVABLE else frame


def is_seki(frame: Frame, nodes: int) -> bool:
    """Whether a living group could not make two eyes, even by moving first."""
    inside = frame.foe & frame.zone
    if frame.empty.bit_count() > _PROVABLE or not near(inside) & near(frame.key) & frame.empty:
        return False
    with _prover(frame, math.inf, needs_eyes=True) as search:
        found = search(_terms(DEFENDER, nodes, NOWHERE)._replace(favoured=WHITE))
    return found.finished and not found.wins


def _solve(frame: Frame, side: int, nodes: int, only_move: int, trust: float) -> Reading:
    """The answer within the frame. If the nodes run out, the side that is nearer a win has it."""
    verdicts: list[Verdict] = []
    with _prover(frame, trust, needs_eyes=False) as search:

        def leaning(terms: Terms) -> Verdict:
            found = search(terms)
            if not found.finished:
                wins = verdicts[0].wins if verdicts else found.lean > 0
                found = found._replace(wins=wins, needs_ko=False)
            verdicts.append(found)
            return found

        found = fight(leaning, _terms(side, nodes, only_move))
    proved = all(verdict.proved for verdict in verdicts[:2])
    if proved and (found.outcome.is_ko or not verdicts[-1].needs_ko):
        return found._replace(certainty=Certainty.PROVED)
    return found


def _certified(frame: Frame, side: int, nodes: int, only_move: int, found: Reading) -> Reading:
    """Keep a proof only if it also holds with the frame's doubts settled against the winner."""
    if found.certainty != Certainty.PROVED:
        return found
    defence = found.outcome.thirds if side == DEFENDER else 3 - found.outcome.thirds
    checks, sound, spent = [], True, found.nodes
    if defence > 0:
        checks.append(sealed := frame.sealed())
        sound &= not sealed.assumed & sealed.zone
    if defence < Outcome.WORKS.thirds:
        checks.append(opened := frame.opened())
        sound &= not opened.shaky
    # A ko must also be the best that there is, so no move is left out for one.
    move = only_move if found.move is None or found.outcome.is_ko else found.move
    for check in checks:
        if sound and check != frame:
            again = _solve(check, side, nodes, move, math.inf)
            sound = again.certainty == Certainty.PROVED and again.outcome == found.outcome
            spent += again.nodes
    return found._replace(nodes=spent, certainty=Certainty.PROVED if sound else Certainty.ESTIMATED)


def _terms(side: int, nodes: int, only_move: int) -> Terms:
    return Terms(prover.COLOURS[side], nodes, prover.ALLOWANCE, favoured=BLACK, only_move=only_move)


@contextmanager
def _prover(frame: Frame, trust: float, needs_eyes: bool) -> Iterator[Callable[[Terms], Verdict]]:
    with Reader(prover.staged(frame), POINTS) as reader:
        goal: Any = reader.goal(prover.Goal)
        equip(goal["judge"])
        goal["frame"], goal["trust"], goal["needs_eyes"] = frame.table(), trust, needs_eyes
        yield lambda terms: reader.read(prover.solve, goal, terms)


@contextmanager
def _searcher(frame: Frame) -> Iterator[Any]:
    try:
        searcher: Any = _idle.pop()
    except IndexError:
        searcher = allocate(Searcher)
        equip(searcher["judge"])
    searcher["frame"] = frame.table()
    yield searcher
    _idle.append(searcher)
