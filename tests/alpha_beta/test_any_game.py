"""The search, on a game that it was not written for."""

import threading

import pytest
from graph_game import GAME, WIDEST, after, evaluation_of, graph_of, minimax, random_graph, root_of

from moyo import RESIGN, Budget, Effort
from moyo.blackboard.effort import Watcher
from moyo.blackboard.pool import DaemonPool
from moyo.kernels import working_time
from moyo_helpers.alpha_beta import crew
from moyo_helpers.alpha_beta.game import AGAIN, EXTENDS, WIN, Style
from moyo_helpers.alpha_beta.memory import Memory
from moyo_helpers.alpha_beta.pace import Pace
from moyo_helpers.alpha_beta.player import Settings, choose_move
from moyo_helpers.alpha_beta.searcher import Found, Line, Searcher
from moyo_helpers.alpha_beta.windows import METHODS


def searcher_for(graph, method="negascout", megabytes=0.1):
    return Searcher(GAME, evaluation_of(graph), megabytes, selective=False, method=method)


def search(graph, depth, **root):
    return searcher_for(graph).search(root_of(graph, **root), depth)


def choose(graph, effort, watcher=None, seed=0, advice=None, **settings):
    root, memory = root_of(graph)._replace(advice=advice or {}), Memory(1)
    try:
        budget = Budget(effort, watcher)
        return choose_move(root, evaluation_of(graph), budget, seed, memory, Settings(**settings))
    finally:
        memory.close()


def endless():
    """Far too wide to be searched out, and with cycles."""
    places = range(WIDEST)
    estimates = {place: place * 37 % 101 for place in places}
    return graph_of({at: [to for to in places if to != at] for at in places}, estimates=estimates)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_the_value_of_minimax_and_a_move_that_has_it(method):
    for seed in range(12):
        graph, depth = random_graph(seed), 2 + seed % 5
        # The smaller table overflows.
        found = searcher_for(graph, method, 0.1 if seed % 2 else 0.001).search(
            root_of(graph), depth
        )
        assert (
            found.value == minimax(graph, 0, found.depth) == after(graph, found.move, found.depth)
        )


@pytest.mark.parametrize("lines", [3, WIDEST])
def test_each_of_several_lines_has_its_own_true_value(lines):
    graph = random_graph(3, widest=12)
    root = root_of(graph)
    found = searcher_for(graph).search(root, 3, lines=lines)
    best = sorted((after(graph, move, 3) for move in root.moves), reverse=True)[:lines]
    assert len(best) > 2
    assert [line.value for line in found.lines] == best
    assert [after(graph, line.moves[0], 3) for line in found.lines] == best


def test_threads_find_the_same_value(monkeypatch):
    monkeypatch.setattr(crew, "LEAST_SHARED_NODES", 0)
    with DaemonPool() as pool:
        for seed in range(6):
            graph = random_graph(seed, widest=14)
            searcher, root = searcher_for(graph), root_of(graph)
            searcher.begin(root, threads=3, pool=pool)
            *_, found = searcher.deepen(root, 7)
            assert found.value == search(graph, 7).value


def test_a_win_is_taken_by_the_shortest_way_and_a_loss_put_off():
    graph = graph_of({0: [1, 4], 1: [2], 2: [3]}, {3: -WIN, 4: -WIN})
    assert (search(graph, 9).move, search(graph, 9).value) == (4, WIN - 1)
    graph = graph_of({0: [5, 1], 5: [6], 1: [2], 2: [3], 3: [4]}, {6: -WIN, 4: -WIN})
    assert (search(graph, 9).line, search(graph, 9).value) == ((1, 2, 3, 4), 4 - WIN)


def test_a_second_move_by_the_same_side_and_an_extension_cost_no_depth():
    moves, estimates = {0: [1], 1: [2, 3], 2: [4], 3: [4]}, {1: 5, 2: -10, 3: 20}
    assert search(graph_of(moves, (), estimates), 1).value == -5
    assert search(graph_of(moves, (), estimates, {1: AGAIN}), 1).value == 10
    assert search(graph_of(moves, (), estimates, {1: EXTENDS}), 1).value == -10


def test_a_side_that_is_behind_repeats_unless_that_loses():
    moves, outcomes = {0: [1, 2], 1: [0]}, {2: 50}
    assert search(graph_of(moves, outcomes), 4).value == 0
    assert search(graph_of(moves, outcomes, repeated=-WIN), 4).move == 2


def test_only_a_third_occurrence_in_the_game_counts_as_a_repetition():
    graph = graph_of({0: [1, 2], 1: [3]}, {2: 50, 3: -90})
    assert search(graph, 3, history=[1]).value == -50
    assert search(graph, 3, history=[1, 0, 1]).value == 0


def test_advice_tips_the_choice_but_changes_no_value_and_outweighs_no_win():
    graph = graph_of({0: [1, 2], 1: [3], 2: [4]}, {3: 50, 4: 20})
    assert choose(graph, Effort(visits=99), advice={2: 0.2}).move == 1
    tipped = choose(graph, Effort(visits=99), advice={2: 0.4})
    assert (tipped.move, tipped.score) == (2, 0.2)
    graph.outcome[3] = WIN
    assert choose(graph, Effort(visits=99), advice={2: 1e9}).move == 1


def test_visits_are_nodes_and_an_avoided_move_is_not_chosen():
    choice = choose(endless(), Effort(visits=5000))
    assert choice.visits == 5000
    assert (
        choose(endless(), Effort(visits=5000, avoid=frozenset({choice.move}))).move != choice.move
    )


def test_a_watcher_sees_several_lines_and_stops_the_search():
    seen, stop = [], threading.Event()
    watcher = Watcher(lambda choice: (seen.append(choice), stop.set()), interval=0, stop=stop)
    choice = choose(endless(), Effort(), watcher)
    assert len(seen[0].candidates) == len(choice.candidates) == Style().lines


def test_it_resigns_only_if_it_may_and_the_loss_is_proved():
    lost = graph_of({0: [1, 2], 1: [3], 2: [3]}, {3: -WIN})
    assert choose(lost, Effort(visits=99), resign=True).move == RESIGN
    assert choose(lost, Effort(visits=99, may_resign=False), resign=True).move in (1, 2)
    assert choose(lost, Effort(visits=99)).candidates[0].exact


def test_the_lowest_level_errs_and_the_highest_does_not():
    graph = graph_of({0: [1, 2]}, {1: -100, 2: 100})
    played = [
        {choose(graph, Effort(visits=99), seed=n, level=level).move for n in range(12)}
        for level in (1, 9)
    ]
    assert played == [{1, 2}, {1}]


def test_on_a_clock_a_swing_in_value_buys_time_and_a_quiet_move_saves_it(monkeypatch):
    def goes_on(values, effort):
        budget = Budget(effort)
        monkeypatch.setattr(budget, "_began", working_time() - 80)
        pace = Pace(budget, Style())
        found = (
            Found((Line((1,), value, depth),), depth, 0) for depth, value in enumerate(values, 5)
        )
        return [pace.goes_on(each) for each in found][-1], budget.seconds_left

    clock = Effort(seconds=100, longest=400)
    assert not goes_on([10, 20, 15], clock)[0]
    assert not goes_on([10, 300, 15], clock)[0]  # it only depends on who moves last
    assert goes_on([10, 20, -300], clock) == (True, pytest.approx(320, abs=1))
    assert goes_on([10, 20, -300], Effort(seconds=100)) == (True, pytest.approx(20, abs=1))


def test_a_refutation_within_a_depth_buys_the_time_to_finish_it():
    budget = Budget(Effort(seconds=100, longest=400))
    pace = Pace(budget, Style())
    for depth in range(1, 7):
        pace.goes_on(Found((Line((1,), 10, depth),), depth, 0))
    pace.notice(-20)
    assert budget.seconds_left < 200
    pace.notice(-200)
    assert budget.seconds_left > 390
