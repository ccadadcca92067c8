"""Answers from the search that weighs, for a goal that only the side not favoured can prove."""

from collections.abc import Callable
from typing import Any

from moyo.games.go import EMPTY, Reading
from moyo_helpers.go.reading.ko import fight
from moyo_helpers.go.reading.reader import Terms, Verdict
from moyo_helpers.go.reading.tree import MOST_NODES

_CLEAR_LEAN = 1.5  # bits; ko threats that leave a fight closer than this have not turned it round
_PROVING = 2  # times the nodes, for proof numbers, which spend theirs faster


def weighed_fight(
    read: Callable[[Terms], Verdict], goal: Any, terms: Terms, proof_nodes: int
) -> Reading:
    """As `ko.fight`. With `proof_nodes`, what stays in doubt is also tried by proof numbers."""

    def by_proof(asked: Terms) -> Verdict:
        goal["guide"]["by_proof"] = True
        try:
            return read(asked._replace(nodes=min(_PROVING * asked.nodes, MOST_NODES)))
        finally:
            goal["guide"]["by_proof"] = False

    def read_warily(asked: Terms) -> Verdict:
        if asked.thorough != EMPTY:
            return read(asked if asked.thorough == terms.favoured else asked._replace(nodes=1))
        verdict = read(asked)
        if proof_nodes and not verdict.finished:
            second = by_proof(asked)
            verdict = (second if second.finished else verdict)._replace(
                nodes=verdict.nodes + second.nodes
            )
        if asked.ko_master != EMPTY and abs(verdict.lean) < _CLEAR_LEAN:
            return verdict._replace(wins=asked.first != asked.ko_master)
        return verdict

    return fight(read_warily, terms, proof_nodes)
