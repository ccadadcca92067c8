"""Proofs against brute force. MOYO_SHAPES sets how many shapes are tried."""

import os
import random
from collections import Counter

from naive_life import BruteForce, random_shape

from diagrams import diagram
from moyo import Memo
from moyo.games.go import BLACK, WHITE, Certainty, Outcome, Reading, Status
from moyo_helpers.go.life_and_death import reading
from moyo_helpers.go.life_and_death.answers import Owl

QUICK = 150
SHAPES = int(os.environ.get("MOYO_SHAPES", QUICK))
NODES = 20_000
# Black at a makes two eyes. Black at b leaves White a ko.
CLEAN_OR_KO = """
    O . O . O . O .
    O O O O O O O O
    O O O O O O O O
    X X X X O O O O
    O X b Xt O O O O
    a . . X O O O O
"""
IN_THE_OPEN = """
    . . .  . . . . . . . .
    . . .  . . . . . . . .
    . . .  X X O . . . . .
    . . Xt . O . . O . . .
    . . .  . . . . . . . .
    . . X  . . . . . . . .
    . . .  . . . . . . . .
    . . .  . . . . . . . .
    . . .  . . . . . . . .
    . . .  . . . . . . . .
    . . .  . . . . . . . .
"""


def test_every_proof_agrees_with_brute_force():
    chance, seen = random.Random(5), Counter()
    for number in range(SHAPES):
        board, target = random_shape(chance, most_points=6 if number < QUICK else 7)
        fate = Owl(board, Memo(), ("prove", "read")[number % 2], NODES).fate(target)
        seen[fate.status.value, fate.basis] += 1
        truth, shape = BruteForce(board, target), f"\n{board}\n{fate}"
        for player, found in ((WHITE, fate.attack), (BLACK, fate.defence)):
            if found.certainty == Certainty.PROVED:
                assert found.outcome == truth.outcome(player), shape
                assert not found.move or truth.outcome(player, found.move) == found.outcome, shape
            if found.certainty == Certainty.PROVED and found.outcome == Outcome.WORKS:
                assert truth.wins(player, None, BLACK + WHITE - player, threats=4), shape
        if fate.basis == "proved" and not fate.attack.outcome:
            assert (fate.status == Status.ALIVE) == truth.can_make_two_eyes(), shape
    print(sorted(seen.items()))
    assert all(seen[status, "proved"] for status in ("alive", "dead", "unsettled", "ko", "seki"))
    assert sum(n for (_, basis), n in seen.items() if basis == "proved") > 0.85 * SHAPES


def test_a_ko_is_not_proved_where_another_move_wins_outright(monkeypatch):
    board, marks = diagram(CLEAN_OR_KO)
    monkeypatch.setattr(reading, "estimate", lambda *_: Reading(Outcome.GOOD_KO, marks["b"]))
    found = Owl(board, Memo(), "read", NODES).defend(tuple(board.chain(marks["t"])))
    assert (found.outcome, found.certainty) == (Outcome.WORKS, Certainty.PROVED)


def test_joining_a_way_out_is_no_proof_of_life():
    board, marks = diagram(IN_THE_OPEN)
    found = Owl(board, Memo(), "prove", NODES).defend((marks["t"],))
    assert (found.outcome, found.certainty) == (Outcome.WORKS, Certainty.ESTIMATED)
