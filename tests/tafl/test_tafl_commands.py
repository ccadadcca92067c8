import json

import pytest

from commands import moyo
from moyo import Drawing
from moyo.games.tafl import TAFL
from moyo.lab.report import diagram

RAMPAGE = "dim:7 atkf:n ber:c start:/2T4/1t2t2/1T2T2/6t/7/5K1/7/"
ONE_STEP_FROM_HOME = "dim:5 atkf:n start:/5/K4/5/3t1/5/"
TWO_PEOPLE = ("--lineup", "random", "--attackers", "person", "--defenders", "person")


def shown(path):
    return json.loads(moyo("show", str(path), "--json").out)


def test_a_berserk_turn_is_typed_step_by_step_and_survives_a_resume(tmp_path):
    file = tmp_path / "game.moyo"
    ran = moyo("play", "--rules", RAMPAGE, *TWO_PEOPLE, "--file", str(file), typed="C1 B1\nb3-a3\n")
    assert "The piece on b1 must move again." in ran.out
    assert "Illegal move: b3-a3: the defender on b1 has captured, and must move again" in ran.out
    assert "b1=e1xe2" in moyo("play", "--file", str(file), typed="moves\nb1-e1\nsave\n").out
    for path in (file, file.with_suffix(".otg")):
        assert (shown(path)["position"], shown(path)["to_move"]) == (
            "/4T2/7/1T2T2/6t/7/5K1/7/",
            "attackers",
        )


def test_the_winning_move_can_be_taken_back(tmp_path):
    file = tmp_path / "game.moyo"
    ran = moyo(
        "play", "--rules", ONE_STEP_FROM_HOME, *TWO_PEOPLE, "--file", str(file), typed="a2-a1\n"
    )
    assert "The king escapes: the defenders win." in ran.out
    assert (shown(file)["result"], shown(file)["winner"]) == ("defenders (escape)", "defenders")
    moyo("play", "--file", str(file), typed="undo\n")
    assert shown(file)["moves"] == 0


def test_a_saved_game_of_named_copenhagen_keeps_its_rule_of_repetition(tmp_path):
    moves = "d1-c1\nf4-f3\nc1-d1\nf3-f4\n" * 2
    moyo("play", "--game", "tafl", *TWO_PEOPLE, typed=f"{moves}save {tmp_path / 'game.otg'}\n")
    game = shown(tmp_path / "game.otg")
    assert (game["rules"], game["outcome"]) == ("copenhagen", "attackers (repetition)")


@pytest.mark.parametrize("option", [("--size", "9"), ("--komi", "1"), ("--handicap", "2")])
def test_terms_that_tafl_lacks_are_refused(option):
    ran = moyo("perft", "1", "--rules", "brandub", *option)
    assert (ran.code, ran.out) == (2, "")
    assert "tafl" in ran.err


def test_a_match_gives_each_sides_score_and_ends_games_that_could_go_on_for_ever():
    endless = "dim:5 tfr:i cor: cen: start:/5/t4/2K2/5/5/"
    ran = moyo(
        "match",
        "a=random",
        "b=random",
        "--rules",
        endless,
        "--games",
        "2",
        "--workers",
        "1",
        "--json",
    )
    (pairing,) = json.loads(ran.out)["pairings"]
    assert pairing["endings"] == {"move limit": 2}
    assert pairing["by_side"]["attackers"] == {"wins": 0, "draws": 1, "losses": 0}


def test_a_report_draws_the_king_the_special_squares_and_moves_as_routes():
    board, move = TAFL.start(TAFL.setup(rules="brandub")), TAFL.parse_move("d2-b2")
    picture = diagram(TAFL, board, Drawing(marks={move: "cross"}, lines=((move,),)))
    counts = [picture.count(part) for part in (">K<", "square special", '"route"', '"mark ')]
    assert counts == [1, 5, 1, 2]


def test_new_finds_the_game_that_has_the_type(tmp_path):
    assert moyo("new", "king", str(tmp_path / "mine.py")).code == 0
    assert "moyo.games.tafl" in (tmp_path / "mine.py").read_text()
