import logging
import resource

import pytest
from gtp_client import PLUGIN, Client

from moyo.games.base import Turn
from moyo.games.go import BLACK, WHITE, parse_point
from moyo.storage.game_file import read_games

KO = "gogui-setup b A2 b B3 b B1 w C3 w C1 w D2 w B2; play b C2"


def load(gtp, tmp_path, sgf, more=""):
    (path := tmp_path / "a game.sgf").write_text(sgf)
    return gtp.reply(f"loadsgf {path} {more}")


def test_komi_sent_before_the_board_size_survives():
    gtp = Client()
    assert gtp("komi 3.5; rectangular_boardsize 7 5; clear_board; get_komi") == "3.5"
    assert gtp("boardsize 3 2; play b a1; showboard").splitlines()[1:4] == [
        "   A B C",
        " 2 . . .",
        " 1 X . .",
    ]


def test_one_colour_may_move_twice_and_no_pass_is_invented():
    gtp = Client()
    gtp("play w D4; play w E5; genmove w")
    assert [step.side for step in gtp.game.position.steps()] == [WHITE] * 3


def test_opening_black_stones_are_a_handicap_until_taken_back():
    gtp = Client()
    gtp("play b C3; play b G7; play b C7; play w E5; play b G3")
    assert gtp.game.position.setup.handicap == 3
    gtp("gg-undo 3")
    assert (gtp.game.position.setup.handicap, gtp.game.position.to_move) == (2, WHITE)
    gtp("undo")
    assert gtp.game.position.setup.handicap == 0


def test_a_setup_sent_as_runs_of_both_colours_is_no_handicap():
    gtp = Client()
    gtp("play b C3; play b G7; play w E5; play w E6; play b A1")
    assert gtp.game.position.setup.handicap == 0


@pytest.mark.parametrize("how", ["fixed_handicap 3", "black C3; black G7; black C7"])
@pytest.mark.parametrize(
    ("rules", "points"), [("chinese", 3), ("aga", 2), ("new_zealand", 0), ("tromp-taylor", 0)]
)
def test_white_is_compensated_for_a_handicap_by_the_rules(how, rules, points):
    gtp = Client()
    gtp(f"kgs-rules {rules}; komi 0.5; {how}")
    assert gtp.game.position.white_bonus == 0.5 + points
    gtp("clear_board")
    assert gtp.game.position.white_bonus == 0.5


@pytest.mark.parametrize(("size", "stones"), [(19, 2), (19, 25), (9, 80), (5, 3), (2, 3)])
def test_a_free_handicap_has_as_many_stones_as_asked(size, stones):
    gtp = Client(size=size)
    placed = gtp(f"place_free_handicap {stones}").split()
    assert len(placed) == len(set(placed)) == stones
    assert gtp.stones() == (set(placed), set())
    assert gtp.reply("undo") == "? cannot undo"


def test_a_large_free_handicap_keeps_off_the_first_two_lines():
    placed = Client(size=19)("place_free_handicap 25").split()
    assert not [point for point in placed if point[0] in "ABST" or not 3 <= int(point[1:]) <= 17]


@pytest.mark.parametrize("vertices", ["D4", "D4 d4", "D4 pass", "D4 T19"])
def test_a_bad_free_handicap_is_refused(vertices):
    assert Client().reply(f"set_free_handicap {vertices}") == "? bad vertex list"


def test_a_takeback_restores_prisoners_and_the_ko():
    gtp = Client()
    assert gtp(f"{KO}; captures b") == "1"
    gtp("play w H8; play b H7; play w B2; gg-undo 3")
    assert gtp.reply("play w B2") == "? illegal move"
    assert gtp("captures w") == "0"
    assert gtp("undo; captures b") == "0"
    assert gtp("is_legal b C2") == "1"  # the position that it makes has been forgotten


@pytest.mark.parametrize(("rules", "legal"), [("chinese", "0"), ("aga", "1"), ("japanese", "1")])
def test_giving_two_stones_and_retaking_one_breaks_only_positional_superko(rules, legal):
    gtp = Client(rules=rules)
    gtp("gogui-setup b B1 b C2 b D1 w A2 w B2; play b A1; play w C1")
    assert gtp("is_legal b B1") == legal
    assert gtp("play b B1; captures b") == "1"  # the controller's word counts


@pytest.mark.parametrize("rules", ["tromp-taylor", "new zealand", "chinese", "japanese"])
def test_suicide_of_several_stones_is_played_or_refused_but_never_skipped(rules):
    gtp = Client()
    gtp(f"kata-set-rules {rules}; gogui-setup b A1 w A2 w B2 w C1")
    allowed = rules in ("tromp-taylor", "new zealand")
    assert gtp.reply("play b B1") == ("= " if allowed else "? illegal move")
    assert gtp.stones()[0] == (set() if allowed else {"A1"})


def test_a_setup_without_liberties_is_refused():
    assert Client().reply("gogui-setup b A1 w A2 w B1").startswith("? bad vertex list")


def test_trial_moves_are_no_part_of_the_game():
    gtp = Client()
    assert gtp("trymove b D4; trymove b E5; popgo; list_stones b") == "D4"
    assert "popgo first" in gtp.reply("play w A1")
    assert gtp("popgo; list_stones b") == ""
    assert gtp.game.variations() == []


def test_regression_moves_are_not_played_and_never_resign():
    gtp = Client(plugins=[PLUGIN])
    assert gtp("restricted_genmove w C3 T19") == "C3"
    assert gtp("moyo-use move hopeless; reg_genmove b") == "PASS"
    assert gtp.game.position.move_number == 0
    assert gtp("genmove w") == "resign"
    assert gtp.game.result().winner == BLACK
    assert gtp("kgs-genmove_cleanup b") == "pass"


def test_loadsgf_stops_before_a_move_and_adopts_the_terms(tmp_path):
    gtp, sgf = Client(), "(;SZ[13]KM[4.5]RU[Japanese];B[aa];W[bb];W[cc])"
    assert load(gtp, tmp_path, sgf, "3") == "= white"
    assert gtp.stones() == ({"A13"}, {"B12"})
    assert gtp.game.position.setup[1:5] == (13, 13, "japanese", 4.5)
    assert load(gtp, tmp_path, sgf, "1") == load(gtp, tmp_path, sgf, "99") == "= black"
    assert gtp.stones() == ({"A13"}, {"B12", "C11"})


def test_loadsgf_reads_rectangles_of_stones_and_both_kinds_of_pass(tmp_path):
    gtp = Client()
    load(gtp, tmp_path, "(;SZ[9]AB[dd:ef];W[];B[tt])")
    assert gtp.stones()[0] == {column + row for column in "DE" for row in "456"}
    assert gtp.game.position.passes == 2


def test_loadsgf_corrects_only_the_komi_of_fox(tmp_path):
    gtp = Client()
    load(gtp, tmp_path, "(;AP[foxwq]SZ[19]KM[375])")
    assert gtp("get_komi") == "7.5"
    load(gtp, tmp_path, "(;SZ[19]KM[50])")
    assert gtp("get_komi") == "50.0"


def test_loadsgf_states_what_it_assumes(tmp_path, caplog):
    gtp = Client(rules="aga")
    with caplog.at_level(logging.INFO, "moyo"):
        load(gtp, tmp_path, "(;SZ[9]KM[])")
    assert f"no komi; assuming {gtp('get_komi')}" in caplog.text
    assert "no rules; assuming aga" in caplog.text


def test_an_illegal_move_in_a_record_is_named_and_nothing_is_loaded(tmp_path):
    gtp = Client()
    gtp("play b D4")
    assert "move 2 (White) is illegal" in load(gtp, tmp_path, "(;SZ[9];B[aa];W[aa])")
    assert gtp.stones() == ({"D4"}, set())


def test_printsgf_gives_the_game_as_it_stands_in_one_reply(tmp_path):
    gtp, other = Client(), Client()
    load(gtp, tmp_path, "(;SZ[9]C[one\n\ntwo];B[aa];W[bb])")
    sgf = gtp("undo; printsgf")
    assert "CA[UTF-8]" in sgf
    assert "two" in sgf
    load(other, tmp_path, sgf)
    assert other.stones() == gtp.stones() == ({"A9"}, set())


def test_new_games_erase_nothing_not_even_the_last_komi(tmp_path):
    gtp = Client(file=(path := tmp_path / "g.moyo"))
    gtp("komi 6.5; play b D4; komi 0.5; boardsize 13; clear_board; play b E5; play w A1; undo")
    first, second = read_games(path)
    assert (first.setup.komi, second.setup.komi, second.setup.width) == (6.5, 0.5, 13)
    assert first.line()[-1].step == Turn(BLACK, parse_point("D4"))
    assert "game file" in gtp.reply(f"printsgf {path}")
    gtp.game.close()
    assert Client(file=path, size=None).stones() == ({"E5"}, set())


@pytest.mark.parametrize("request_", ["play w E5", "genmove w", "undo", "clear_board", "komi 1"])
def test_a_full_disk_refuses_the_change_and_the_engine_lives_on(request_, tmp_path):
    gtp = Client(file=tmp_path / "g.moyo")
    gtp("play b D4; reg_genmove w")
    before, limits = gtp.game.position, resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        answer = gtp.reply(request_)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert answer.startswith("? cannot save")
    assert gtp.game.position == before
    gtp(request_)


def test_a_record_without_terms_takes_the_engines_rules_and_their_komi(tmp_path):
    gtp = Client(rules="japanese")
    load(gtp, tmp_path, "(;SZ[9];B[ee])")
    assert (gtp.game.record.setup.rules, gtp("get_komi")) == ("japanese", "6.5")
    gtp("komi 2")
    assert gtp.game.record.assumed == ("rules",)


def test_a_korean_servers_record_keeps_korean_rules(data):
    gtp = Client()
    gtp(f"loadsgf {data / 'go/wild/tygem-euc-kr.gib'}")
    assert gtp.game.record.setup.rules == "korean"
