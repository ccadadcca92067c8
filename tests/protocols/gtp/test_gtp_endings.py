"""Through the real modules: dead stones, seki, handicap points and resuming."""

import csv

import pytest
from gtp_client import Client

from diagrams import diagram
from moyo.games.go import point_name

DEAD_STONE = """
    . X . X O . .
    . . . X O . .
    . O . X O . .
    . . . X O O O
    X X X X O . .
    . X . X O . .
    . X . X O . .
"""
SEKI_WITH_EYES = """
    . X . O . O X . X
    X X X O O O X X X
    X X X O O O X . X
    O O O X X X X X X
    . O O X X X X X X
    O . O O O O O O O
"""
SMALL_SEKI = """
    . X . O . O X . X
    X X X O O O X X X
    O O O X X X X . X
    . O O X X X X X X
    O . O O O O O O O
"""
BENT_FOUR = """
    X X . O X . X
    X O O O X X .
    . O X X X X X
    O O X X X X X
    X X X O O O O
    O O O O . O .
"""


def set_up(picture, rules, **options):
    board, _ = diagram(picture)
    gtp = Client(lineup="classic", size=(board.width, board.height), visits=300, **options)
    stones = (f"{' bw'[colour]} {point_name(point)}" for point, colour in board.pieces().items())
    gtp(f"kgs-rules {rules}; komi 0; gogui-setup {' '.join(stones)}")
    return gtp


@pytest.mark.parametrize(("rules", "score"), [("chinese", "B+7"), ("japanese", "B+4")])
def test_dead_stones_come_off_after_two_passes_where_the_rules_agree_them(rules, score):
    gtp = set_up(DEAD_STONE, rules)
    assert gtp("play b pass; play w pass; final_status_list dead") == "B5"
    assert gtp("final_score") == score


@pytest.mark.parametrize(
    ("rules", "command"), [("tromp-taylor", "genmove"), ("chinese", "kgs-genmove_cleanup")]
)
def test_elsewhere_they_are_captured_before_passing(rules, command):
    gtp = set_up(DEAD_STONE, rules)
    for _ in range(30):
        if gtp(f"play w pass; {command} b") == "pass":
            break
    assert "B5" not in gtp.stones()[1]


@pytest.mark.parametrize(("rules", "score"), [("chinese", "B+5"), ("japanese", "0")])
def test_both_live_in_seki_and_its_eyes_count_only_by_area(rules, score):
    gtp = set_up(SEKI_WITH_EYES, rules)
    assert gtp("final_status_list dead") == ""
    assert {"B5", "D5"} <= set(gtp("final_status_list seki").split())
    assert gtp("final_score") == score
    assert ("A6" in gtp("final_status_list black_territory")) == (rules == "chinese")


def test_a_small_chain_lives_in_seki_too():
    assert set_up(SMALL_SEKI, "chinese")("final_status_list dead") == ""


def test_bent_four_in_the_corner_is_dead_under_japanese_rules():
    assert "D6" in set_up(BENT_FOUR, "japanese")("final_status_list dead").split()


def test_a_resumed_seeded_game_goes_on_as_it_would_have(tmp_path):
    options = {"lineup": "classic", "visits": 40, "seed": 5}
    whole, first = Client(**options), Client(file=tmp_path / "g.moyo", **options)
    whole("genmove b; genmove w; genmove b; genmove w")
    first("genmove b; genmove w")
    first.game.close()
    second = Client(file=tmp_path / "g.moyo", lineup=None, seed=None)
    second("genmove b; genmove w")
    assert second.game.position == whole.game.position


def test_loadsgf_reads_every_format_as_programs_save_it(data):
    gtp = Client()
    with (data / "go/wild/expected.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            gtp(f"loadsgf {data / 'go/wild' / row['file']}")
            assert gtp.game.position.move_number == int(row["moves"]), row["file"]


def test_dragon_status_answers_for_one_group_or_lists_them_all():
    gtp = set_up(DEAD_STONE, "chinese")
    assert gtp("dragon_status D4") == "alive"
    listed = dict(line.split(": ") for line in gtp("dragon_status").splitlines())
    assert (listed["B1"], listed["E1"]) == ("alive", "alive")
    assert listed["B5"] != "alive"
