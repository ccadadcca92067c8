import json
from pathlib import Path

import numpy as np
import pytest

from commands import moyo
from diagrams import diagram
from moyo import Advice, Choice, Effort, Game, Lineup, RatedMove, Reason
from moyo.errors import MoyoError
from moyo.games.go import GO, PASS, WHITE, parse_point
from moyo_helpers.council.fitting import Example, Fit
from moyo_helpers.council.weighing import Council

PLUGIN = Path(__file__).with_name("council_plugin.py")
FAD = parse_point("B8")
LEGAL = range(10)
TERMS = {"lineup": "classic", "size": 9, "visits": 200, "seed": 1, "threads": 1}


def quiet(*kept):
    """Options that silence the built-in advisers, to save time."""
    advisers = Lineup.load("classic").graph.modules["move"].advisers
    return {f"{name}.advise": False for name in advisers if name not in kept}


def council_game(**terms):
    return Game(**TERMS | {"use": {"move": "council"}, "options": quiet("tactics")} | terms)


def test_each_topic_of_a_rated_move_adds_to_its_odds():
    council = Council({"a": (1, 0), "a.kills": (0, 2), "a.proved": (0.5, 0)})
    kills = (Reason("kills"), Reason("kills"), Reason("unheard_of"))
    advice = Advice({"a": (RatedMove(1, 9, 1, kills), RatedMove(2, -4, 0.5, kills))})
    assert council.lifts(advice, LEGAL) == {1: 1 + 2 * 3 + 0.5, 2: -1 - 2 * 0.5 * 2}


def test_a_search_must_look_at_what_is_proved_and_at_what_a_stranger_claims():
    advice = Advice({"a": (RatedMove(1, 9, 1), RatedMove(2, 9, 0.5)), "b": (RatedMove(3, 8, 0.5),)})
    assert Council({"a": (0, 0)}).stakes(advice, LEGAL) == {1: 9, 3: 4}
    warnings = Advice({"b": (RatedMove(1, -9, 1), RatedMove(1, 2, 1), RatedMove(2, -9, 0.5))})
    assert Council({}).stakes(warnings, LEGAL) == {1: -7}


def test_fitting_finds_the_weights_that_made_the_moves():
    truth, dice = Council({"wise": (0.5, 1.0), "fool": (0, 0)}), np.random.default_rng(0)
    examples = []
    for _ in range(1500):
        policy = dice.dirichlet(np.ones(10)).astype(np.float32)
        rated = [RatedMove(int(dice.integers(10)), dice.uniform(-9, 9), 0.8) for _ in range(4)]
        advice, odds = Advice({"wise": tuple(rated[:2]), "fool": tuple(rated[2:])}), policy.copy()
        for move, lift in truth.lifts(advice, LEGAL).items():
            odds[move] *= np.exp(lift)
        examples.append(Example(policy, advice, int(dice.choice(10, p=odds / odds.sum()))))
    fit = Fit(examples)
    for topic, weights in truth.weights.items():
        assert fit.council.weights[topic] == pytest.approx(weights, abs=0.25)
    assert fit.record().guessed > fit.record(without=["wise"]).guessed + 0.05


def test_a_strangers_adviser_is_heard_and_then_refitted(tmp_path):
    def opinions(options):
        with council_game(plugins=[PLUGIN], options=quiet() | options) as game:
            counsel = game.hint()
            game.use({"move": "search"})
            return counsel, game.hint()

    counsel, search = opinions({})
    assert counsel.move == FAD
    assert next(each.visits for each in search.candidates if each.move == FAD) > 10

    # Nobody in these games ever takes its advice.
    (tmp_path / "pro-9x9.sgf").write_text("(;SZ[9];B[ee];W[eg];B[cf];W[gf];B[fc];W[cg])\n" * 400)
    weights = tmp_path / "mine.json"
    silenced = [word for option in quiet() for word in ("--set", f"{option}=false")]
    command = ["train", "council", "--games", tmp_path, "--output", weights, "--json"]
    command += ["--lineup", "classic", "--plugin", PLUGIN, *silenced]
    first, resumed = moyo(*command), moyo(*command)
    assert first.code == 0, first.err
    assert json.loads(first.out)["positions"] == 120
    assert resumed.out == first.out  # even the times, so nothing ran again

    counsel, search = opinions({"council.weights": weights})
    assert counsel.move != FAD
    assert sum(each.visits for each in search.candidates if each.move == FAD) < 3


@pytest.mark.parametrize("rules", ["chinese", "japanese", "tromp-taylor"])
def test_the_council_plays_a_legal_game_to_its_end(rules):
    with council_game(size=7, rules=rules) as game:
        while not game.over:
            board, choice = game.position, game.hint()
            assert board.move_number < 200
            assert choice.candidates[0].move == choice.move
            board.check(choice.move)
            game.play(choice.move)
        assert game.position.move_number > 20
        assert rules != "tromp-taylor" or not game.dead


SETTLED = """
    . X  . X O . O .
    X X  X X O O O O
    . Od . X O . O .
    X X  X X O O O O
"""


def test_the_council_passes_when_nothing_is_left_unless_it_must_clean_up():
    board, at = diagram(SETTLED, rules="japanese")
    with council_game() as game:
        assert game.engine.think(board, Effort(visits=1))[Choice].move == PASS
        cleaning = game.engine.think(board, Effort(visits=1, clean_up=True))[Choice]
    assert cleaning.move in board.liberties(at["d"])


def test_the_council_leaves_a_seki_alone():
    board, _ = diagram(
        """
        . O X . O X .
        O O X . O X X
        . O X X O X .
        O O O X O X X
        """,
        WHITE,
    )
    with council_game() as game:
        assert game.engine.think(board, Effort(visits=1))[Choice].move == PASS


def test_the_council_chooses_only_among_the_moves_that_it_is_allowed():
    with council_game() as game:
        others = frozenset(game.position.legal_moves()) - {parse_point("A1"), parse_point("C4")}
        choice = game.hint(Effort(visits=1, avoid=others))
    assert [GO.point_name(each.move) for each in choice.candidates] == ["C4", "A1"]
    assert choice.candidates[0].prior > choice.candidates[1].prior


@pytest.mark.parametrize("text", ["", "[1]", '{"a": [1]}', '{"a": [NaN, 0]}', '{"a": [1e9, 0]}'])
def test_a_file_that_is_not_weights_is_refused(tmp_path, text):
    (path := tmp_path / "weights.json").write_text(text)
    with pytest.raises(MoyoError, match=r"weights\.json"):
        Council.load(path)


def test_its_move_is_not_said_to_be_a_searchs():
    with council_game() as game:
        game.genmove()
        assert game.explain().outlook == ""
