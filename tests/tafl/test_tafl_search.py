import logging
import random
from contextlib import closing

import numpy as np
import pytest
from tafl_diagrams import drawn, played, start

from moyo import Choice, Engine, Lineup, MoyoError, implements, kernel
from moyo.authoring.contract import check
from moyo.authoring.starter import starter_source
from moyo.blackboard.effort import Effort
from moyo.games.tafl import ATTACKERS, DEFENDERS, TAFL, Evaluator, evaluation_of, move_name
from moyo.games.tafl.rules_strings import rules_string
from moyo.games.tafl.squares import THE_KING, ends_of
from moyo.games.tafl.variants import VARIANTS
from moyo.kernels import allocate
from moyo_apps.train.tafl.run import Plan, train_tafl
from moyo_helpers.tafl.adapter import root_of
from moyo_helpers.tafl.learned import BUNDLED, Networks, read_network
from moyo_helpers.tafl.sightings import capturing_moves
from moyo_helpers.tafl.terms import measure
from moyo_helpers.tafl.terrain import terrain_of


def chosen(board, lineup="classic", visits=20_000, **options):
    with Engine(Lineup.load(lineup, game="tafl", **options), visits=visits, seed=1) as engine:
        return engine.think(board)[Choice]


def unfinished(rules, moves, seed=0):
    boards = TAFL.random_game(TAFL.setup(rules=rules), random.Random(seed), moves)
    return [board for board in boards if not board.over]


@pytest.mark.parametrize("rules", ["fetlar", "tawlbwrdd", "brandub", "alea-evangelii"])
def test_terms_count_what_the_rules_allow(rules):
    for board in unfinished(rules, 60)[::4]:
        terms = measure(terrain_of(board.rules), board.state())
        moves = board.with_turn(DEFENDERS).legal_moves()
        taken = [
            each for after in capturing_moves(board, ATTACKERS).values() for each in after.taken
        ]
        assert terms.king_moves == sum(ends_of(move)[0] == board.king for move in moves)
        assert terms.king_in_danger == any(piece == THE_KING for _, piece in taken)
        assert terms.defenders_in_danger == len({at for at, piece in taken if piece != THE_KING})


def test_the_network_updated_move_by_move_equals_one_made_afresh():
    boards = unfinished("brandub", 60, seed=4)
    evaluation = Networks(BUNDLED.glob("*.npz")).evaluation(boards[0].rules)
    kept, fresh = allocate(evaluation.state), allocate(evaluation.state)
    weights = evaluation.weights
    evaluation.refresh(weights, boards[0].state(), kept)
    for board in boards[1:]:
        after = board.state()
        after.taken = len(board.taken)
        evaluation.update(weights, board.previous.state(), board.step.move, after, kept, kept)
        evaluation.refresh(weights, after, fresh)
        assert fresh.pieces.any() and (kept.pieces == fresh.pieces).all()


def test_a_network_is_found_by_the_rules_themselves(caplog):
    networks = Networks(BUNDLED.glob("*.npz"))
    named = start("copenhagen").rules
    theirs = rules_string(named).replace(" perp:d", "").replace("Copenhagen", "Another")
    assert networks.evaluation(start(theirs).rules).name == networks.evaluation(named).name
    assert networks.evaluation(named).name.startswith("learned") and not caplog.records
    with caplog.at_level(logging.INFO, "moyo"):
        assert networks.evaluation(start("fetlar").rules).name == "written"
    assert "the written evaluator is used" in caplog.text


def test_an_evaluator_may_be_a_kernel_or_plain_python():
    def lead(state, each):
        return each * state.count[state.to_move]

    board = start("brandub")
    for function in (lead, kernel(lead)):

        @implements(Evaluator.evaluation)
        def mine(*, each: float = 0.5):
            return evaluation_of(function, each)  # noqa: B023 (it is used within this turn)

        with Engine(Lineup.load("classic", game="tafl", use={"evaluator": mine})) as engine:
            seen = engine.blackboard.get(Evaluator, board)
        assert (seen.score, seen.worth[TAFL.parse_point("d1")]) == (4, 0.5)


def test_mirror_images_are_searched_once():
    assert len(root_of(start("brandub")).moves) == 5
    board = played(start("brandub"), "d2-c2")
    assert sorted(root_of(board).moves) == sorted(board.legal_moves())


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_search_plays_every_variant(rules):
    board = unfinished(rules, 10)[-1]
    choice = chosen(board, visits=2000)
    played(board, " ".join(map(move_name, choice.candidates[0].line[:2])))
    assert choice.depth >= 1


def test_the_attackers_block_the_only_way_out():
    board = drawn(
        """
        . . . . t . .
        . . . . . . .
        t . . . . . t
        K . . . t . .
        . . . . . . .
        . t T . . . t
        . . . . t . .
        """
    )
    assert TAFL.point_name(TAFL.destination(chosen(board).move)) in ("a2", "a3")


def test_an_analysis_spends_nothing_more_on_moves_that_are_proved_to_lose():
    board = played(start("brandub"), "a4-a5 d3-e3 d2-d3 d5-g5 d6-b6")  # few moves save the king
    with Engine(Lineup.load("classic", game="tafl"), seed=1) as engine:
        choice = engine.think(board, Effort(visits=50_000, analyses=True))[Choice]
    assert [each.exact for each in choice.candidates] == [False] * 3 + [True] * 2
    assert choice.candidates[-1].visits < 1000


def test_a_berserk_turn_is_searched_to_its_end():
    board = drawn(
        """
        . . . . . . .
        . . . . . . .
        . t . . . . .
        . T . . K t .
        . . . . . . .
        . . . . . . .
        . . t . . . .
        """,
        "ks:w ber:m cen: surf:n",
    )
    board = board.after(board.rearranged("/2t4/7/7/tT2Kt1/7/7/7/"))
    choice = chosen(board, options={"king.advise": False})
    assert [*map(move_name, choice.candidates[0].line)] == ["c1-c4", "c4-d4"]
    assert choice.win_rate == 1


@pytest.mark.parametrize(("rule", "repeats"), [("tfr:w", True), ("tfr:l", False)])
def test_a_repetition_is_sought_or_shunned_by_its_rule(rule, repeats):
    board = start(rules_string(start("brandub").rules).replace("start:", f"{rule} start:"))
    board = played(board, "d1-c1 d3-c3 c1-d1 c3-d3 d1-c1 d3-c3 c1-d1")
    assert (move_name(chosen(board, options={"king.advise": False}).move) == "c3-d3") == repeats


def test_training_resumes_to_the_same_network(tmp_path):
    def train(folder, rounds):
        output = tmp_path / f"{folder}.npz"
        news = list(train_tafl("magpie", tmp_path / folder, output, Plan(rounds, 100, 100, 0)))
        return len(news), read_network(output)[1].rows

    whole = train("whole", 2)[1]
    train("parts", 1)
    rounds, resumed = train("parts", 2)
    assert rounds == 1 and whole.any() and np.array_equal(whole, resumed)
    assert Networks([tmp_path / "whole.npz"]).evaluation(start("magpie").rules).name != "written"
    with pytest.raises(MoyoError, match="other rules"):
        next(train_tafl("brandub", tmp_path / "whole", tmp_path / "x.npz", Plan(1, 100, 100, 0)))


def test_a_file_that_is_no_network_is_refused(tmp_path):
    np.savez(tmp_path / "other.npz", rules="brandub", rows=np.zeros(3))
    with pytest.raises(MoyoError, match="is not a network"):
        read_network(tmp_path / "other.npz")


@pytest.mark.parametrize("name", ["evaluator", "threats", "king", "cordon", "move"])
def test_each_starter_gives_sound_results(name, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(starter_source(Lineup.load(game="tafl").registry, name, "mine"))
    lineup = Lineup.load("classic", game="tafl", plugins=[path])
    mine = lineup.registry.implementation(name, "mine")
    with closing(check(lineup, mine, [TAFL.setup(rules="brandub")])) as outcomes:
        assert next(outcomes).problem == ""
