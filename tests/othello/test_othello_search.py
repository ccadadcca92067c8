"""Othello's `move`."""

import json
import random

import numpy as np
import pytest

from moyo import Choice, Effort, Engine, Lineup, MoyoError, implements
from moyo.errors import ModuleFault
from moyo.games.othello import OTHELLO, PASS, Evaluation, Evaluator, evaluation_of
from moyo.games.othello.bitboards import final_score
from moyo.games.othello.discs import DISC
from moyo.play.clocks import TimeControl
from moyo_helpers.alpha_beta.context import OFFSET, SLOPE, SPREAD
from moyo_helpers.alpha_beta.probcut import Sample, fit, to_text, with_probcut
from moyo_helpers.alpha_beta.pruning import PROBE
from moyo_helpers.othello.patterns.files import SHIPPED, evaluation_in
from moyo_helpers.othello.search.adapter import SHIPPED_PROBCUT
from repository import EXAMPLES

EXAMPLE = EXAMPLES / "othello_evaluator.py"
PLENTY = Effort(visits=10**7)


def engine_with(use=None, plugins=(), **options):
    lineup = Lineup.load("default", game="othello", plugins=plugins)
    chosen = {f"move.{name}": value for name, value in options.items()}
    return Engine(lineup.changed(use, chosen), seed=0)


def game(seed, moves=60):
    return list(OTHELLO.random_game(OTHELLO.setup(), random.Random(seed), moves))


def with_empties(empties, seed=0):
    return next(board for board in game(seed, 70) if board.empties == empties)


def perfect_score(board):
    if board.over:
        return final_score(board.mover, board.other)
    return max(-perfect_score(board.play(move)) for move in board.legal_moves())


def test_the_three_methods_agree_and_selectivity_saves_nodes():
    boards, found = [with_empties(40, seed) for seed in range(3)], {}
    for name in ("alphabeta", "negascout", "mtdf", "search"):
        with engine_with({"move": name}, depth=7) as engine:
            found[name] = [engine.think(board, PLENTY)[Choice] for board in boards]
    scores = {name: [choice.score for choice in choices] for name, choices in found.items()}
    assert scores["alphabeta"] == scores["negascout"] == scores["mtdf"]
    assert {choice.depth for choices in found.values() for choice in choices} == {7}
    nodes = {name: sum(choice.visits for choice in choices) for name, choices in found.items()}
    assert nodes["search"] < nodes["negascout"]


@pytest.mark.parametrize("name", ["search", "negascout"])
def test_near_the_end_every_move_gets_its_exact_score_passes_and_all(name):
    boards = [with_empties(7, seed) for seed in range(6)]
    with engine_with({"move": name}) as engine:
        found = [engine.think(board, PLENTY._replace(analyses=True))[Choice] for board in boards]
    for board, choice in zip(boards, found, strict=True):
        truth = {move: -perfect_score(board.play(move)) for move in board.legal_moves()}
        assert {each.move: each.score for each in choice.candidates if each.exact} == truth
        assert truth[choice.move] == max(truth.values())
    assert any(PASS in each.line for choice in found for each in choice.candidates)


def test_the_solver_keeps_to_the_moves_that_are_allowed():
    board = with_empties(12)
    with engine_with() as engine:
        best = engine.think(board, PLENTY)[Choice]
        second = engine.think(board, PLENTY._replace(avoid=frozenset({best.move})))[Choice]
    assert second.move != best.move
    assert second.candidates[0].exact
    assert second.score <= best.score


def test_the_book_is_followed_in_play_but_not_in_analysis():
    start, effort = OTHELLO.start(OTHELLO.setup()), Effort(visits=500)
    with engine_with() as engine, engine_with({"opening": "none"}) as bookless:
        assert engine.think(start, effort)[Choice].visits == 0
        assert len(engine.think(start, effort._replace(analyses=True))[Choice].candidates) == 4
        assert bookless.think(start, effort)[Choice].visits == 500


def test_fixed_visits_give_the_same_choice_whatever_was_searched_before():
    boards, effort = [with_empties(empties) for empties in (36, 35, 18, 17)], Effort(visits=20_000)
    with engine_with() as one, engine_with() as other:
        other.think(boards[0], Effort(seconds=0.05))
        forwards = [one.think(board, effort)[Choice] for board in boards]
        assert forwards[::-1] == [other.think(board, effort)[Choice] for board in boards[::-1]]


def test_a_plain_python_evaluator_is_searched_exactly_as_its_kernel_is():
    found = []
    for name in ("plain", "compiled"):
        with engine_with({"evaluator": name, "move": "negascout"}, [EXAMPLE], depth=4) as engine:
            found.append(engine.think(with_empties(40), PLENTY)[Choice])
    assert found[0] == found[1]
    assert found[0].depth == 4


def test_an_error_in_a_plain_python_evaluator_comes_out_of_the_search():
    board = with_empties(40)

    @implements(Evaluator.evaluation)
    def faulty() -> Evaluation:
        return evaluation_of(
            lambda mover, other: 1 / ((~(mover | other) & 2**64 - 1).bit_count() - 37)
        )

    engine = engine_with({"evaluator": "faulty"}, [faulty])
    with engine, pytest.raises(ModuleFault, match=r"evaluator=faulty.*division by zero"):
        engine.think(board, PLENTY)


def test_probcut_is_fitted_to_the_shipped_patterns_and_says_when_it_is_not(caplog):
    evaluation = evaluation_in(SHIPPED)
    assert with_probcut(evaluation, SHIPPED_PROBCUT).probcut.any()
    assert with_probcut(evaluation._replace(name="mine"), SHIPPED_PROBCUT).probcut is None
    assert "ProbCut is off" in caplog.text


def test_fitting_recovers_how_deep_values_follow_shallow_ones(tmp_path):
    draw = np.random.default_rng(0)
    shallow = draw.normal(0, 10 * DISC, 2000)
    deep = 1.2 * shallow + DISC + draw.normal(0, 2 * DISC, len(shallow))
    fitted = fit(
        [Sample(5, [low, low, low, high, high]) for low, high in zip(shallow, deep, strict=True)]
    )
    evaluation, path = evaluation_in(SHIPPED), tmp_path / "probcut.json"
    path.write_text(to_text(evaluation, fitted))
    parameters = with_probcut(evaluation, [path]).probcut
    line = parameters[5, 12, PROBE, [SLOPE, OFFSET, SPREAD]]
    assert line == pytest.approx([1.2, DISC, 2 * DISC], rel=0.1)
    assert not parameters[12].any()  # no position was near that stage


@pytest.mark.parametrize("text", ["", "[]", json.dumps({"evaluator": "", "parameters": [[1]]})])
def test_a_file_that_holds_no_parameters_is_refused(tmp_path, text):
    (path := tmp_path / "probcut.json").write_text(text)
    with pytest.raises(MoyoError, match="does not hold ProbCut parameters"):
        with_probcut(evaluation_in(SHIPPED), [path])


def test_most_of_a_clock_goes_to_the_middle_game():
    clock, spent = TimeControl.parse("5m").start(), {}
    with engine_with() as engine:
        for board in game(0)[::2]:
            spent[board.empties] = engine.effort_under(clock, board).seconds
            clock = clock.after(spent[board.empties])
    assert sum(seconds for empties, seconds in spent.items() if 20 < empties <= 50) > 0.7 * 300
