import logging
import threading
import time

import numpy as np
import pytest
from search_rig import empty, indifferent, playouts, think

from diagrams import diagram
from moyo import Effort, RatedMove
from moyo.blackboard.effort import Watcher
from moyo.games.go import PASS, WHITE, parse_point
from moyo_helpers.go.search import searching
from moyo_helpers.go.search.reuse import Grove
from moyo_helpers.go.search.tree import ROOT, edges_of

E5, B2 = parse_point("E5"), parse_point("B2")
RACE = """
    . X . X O . O .
    X X X X O O O O
    . X O O a O . .
    . X O X X O . .
    . X O X O O O O
    . X O X O . . .
    . Xb X O O . . .
    . . X O . . . .
"""


def counting(evaluate, sizes):
    return lambda leaves: (sizes.append(len(leaves)), evaluate(leaves))


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("visits", [1, 2, 37, 400])
def test_visits_are_exact(visits, threads):
    sizes = []
    choice = think(empty(), counting(indifferent, sizes), Effort(visits=visits, threads=threads))
    assert sum(sizes) == choice.visits == visits
    assert sum(candidate.visits for candidate in choice.candidates) == visits - 1


def test_batches_are_small_while_visits_are_few():
    sizes = []
    think(empty(), counting(indifferent, sizes), Effort(visits=400))
    assert set(sizes[:30]) == {1}
    assert max(sizes) == 8


def test_with_no_time_the_likeliest_legal_move_is_played():
    def centre(leaves):
        indifferent(leaves)
        leaves.policy[:, E5], leaves.policy[:, B2] = 100, 50

    assert think(empty(), centre, Effort(seconds=0)).move == E5
    assert think(empty().play(E5), centre, Effort(seconds=0)).move == B2


def test_a_slow_evaluator_gets_one_leaf_at_a_time_and_none_too_late(monkeypatch):
    now, sizes = [0.0], []
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    def slow(leaves):
        now[0] += 0.03 * len(leaves)
        indifferent(leaves)

    think(empty(), counting(slow, sizes), Effort(seconds=5))
    assert set(sizes) == {1}
    assert 4.96 < now[0] <= 5


def test_analysis_reports_until_it_is_stopped():
    reports = []

    def hear(choice):
        reports.append(choice)
        if choice.visits > 500:
            watcher.stop.set()

    watcher = Watcher(hear, interval=0)
    board = empty()
    choice = think(board, effort=Effort(threads=2), watcher=watcher)
    assert choice.visits >= reports[-1].visits > reports[0].visits
    assert choice.ownership[list(board.points)].any()
    assert len(choice.candidates[0].line) > 1
    for candidate in choice.candidates:
        assert 0 <= candidate.lower_bound <= candidate.win_rate <= 1
        assert candidate.line[0] == candidate.move
        later = board
        for move in candidate.line:
            later.check(move)
            later = later.play(move)


def test_a_capture_that_decides_the_game_is_found_unless_it_is_to_be_avoided():
    board, marks = diagram(RACE)
    assert think(board).move == marks["a"]
    choice = think(board, effort=Effort(visits=300, avoid=frozenset({marks["a"], -5, 10**6})))
    assert marks["a"] not in [candidate.move for candidate in choice.candidates]


def test_there_is_a_move_when_all_are_to_be_avoided():
    board = empty(3)
    everything = frozenset(board.legal_moves())
    assert think(board, effort=Effort(visits=20, avoid=everything)).move == PASS
    assert think(board, effort=Effort(visits=20, avoid=everything - {B2})).move == B2


@pytest.mark.parametrize("junk", [np.nan, np.inf, -3.0])
def test_an_evaluator_that_talks_nonsense_is_named_and_survived(junk, caplog):
    def nonsense(leaves):
        leaves.policy[:] = leaves.ownership[:] = leaves.win_rate[:] = junk
        leaves.score[:] = leaves.score_spread[:] = junk

    board = empty(5)
    with caplog.at_level(logging.WARNING, "moyo"):
        choice = think(board, nonsense)
    assert choice.move in board.points
    assert np.isfinite(
        [figure for c in choice.candidates for figure in c[: c._fields.index("line")]]
    ).all()
    assert np.isfinite(choice.ownership).all()
    assert "NaN or a figure out of range" in caplog.text


def test_a_policy_of_illegal_moves_or_none_leads_to_legal_ones():
    def contrary(leaves):
        leaves.policy[:] = leaves.legal == 0
        leaves.legal[:] = 1
        leaves.win_rate = 0.5

    board = empty(3).play(B2)
    candidates = think(board, contrary).candidates
    assert any(len(candidate.line) > 1 for candidate in candidates)
    for candidate in candidates:
        later = board
        for move in candidate.line:
            assert move in later.legal_moves()
            later = later.play(move)


def visits_of(move, choice):
    return sum(candidate.visits for candidate in choice.candidates if candidate.move == move)


def test_advice_draws_the_playout_search_to_a_move_or_away_from_it():
    board = empty()
    plain = think(board)
    assert visits_of(B2, think(board, advice=[RatedMove(B2, 20)])) > visits_of(B2, plain) + 10
    warned = think(board, advice=[RatedMove(plain.move, -50)])
    assert visits_of(plain.move, warned) < visits_of(plain.move, plain)


def test_advice_does_not_overrule_a_confident_network():
    def confident(leaves):
        leaves.policy[:], leaves.policy[:, E5] = 1, 200
        leaves.win_rate = 0.5

    choice = think(empty(), confident, advice=[RatedMove(B2, 100), RatedMove(E5, -100)])
    assert choice.move == E5
    assert visits_of(B2, choice) > 10


def test_impossible_advice_changes_nothing():
    board = empty().play(E5)
    advice = [RatedMove(move, 50) for move in (E5, -1, 5, 10**9)] + [RatedMove(B2, np.nan)]
    assert think(board, advice=advice).candidates == think(board).candidates


@pytest.mark.parametrize("evaluate", [playouts, indifferent])
def test_a_full_tree_is_pruned_and_the_search_goes_on(evaluate, monkeypatch):
    prunings, grove, board = [], Grove(), empty()
    subtree = searching.subtree
    monkeypatch.setattr(searching, "subtree", lambda *given: prunings.append(1) or subtree(*given))
    choice = think(board, evaluate, Effort(visits=4000, threads=2), grove=grove, memory=1)
    tree, _ = grove.take(("", False), board)
    grove.close()
    assert prunings
    assert tree.nodes.nbytes + tree.edges.nbytes <= 2**20
    assert choice.visits == tree.nodes["visits"][ROOT] == 4000
    assert tree.nodes["visits"][edges_of(tree, ROOT)["child"].max()] > 0
    assert not tree.nodes["pending"].any()


def test_an_error_on_another_thread_ends_the_search():
    caller = threading.current_thread()

    def fragile(leaves):
        if threading.current_thread() is not caller:
            raise RuntimeError("broken")
        indifferent(leaves)

    with pytest.raises(RuntimeError, match="broken"):
        think(empty(), fragile, Effort(threads=2))


def test_figures_are_for_the_side_to_move():
    board, marks = diagram(RACE, komi=-2.5)
    black, white = think(board), think(board.with_turn(WHITE))
    assert black.score > 0 < white.score  # whoever moves first wins the race
    assert black.win_rate > 0.5 < white.win_rate
    assert black.ownership[marks["b"]] > 0.5 > -0.5 > white.ownership[marks["b"]]
