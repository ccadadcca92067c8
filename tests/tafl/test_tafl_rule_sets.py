import json
import random

import pytest
import tafl_oracles as oracles
from tafl_diagrams import start

from commands import moyo
from moyo.errors import MoyoError
from moyo.games.tafl import TAFL
from moyo.games.tafl.rules_strings import parse_rules, rules_string
from moyo.games.tafl.variants import VARIANTS

SMALL = "start:/5/1t3/2K2/5/5/"


@pytest.mark.parametrize("key", VARIANTS)
def test_a_variant_is_known_again_by_its_string_and_by_any_spelling_of_its_name(key):
    spellings = (rules_string(VARIANTS[key]), key.upper().replace("-", " "), TAFL.rule_names[key])
    assert {TAFL.setup(rules=text).rules for text in spellings} == {key}


def test_the_variants_are_opentafls_but_for_repetition_in_copenhagen(data):
    strings = oracles.opentafl_strings(data)
    assert strings.keys() == VARIANTS.keys()
    assert [key for key in strings if parse_rules(strings[key]) != VARIANTS[key]] == ["copenhagen"]
    assert rules_string(VARIANTS["copenhagen"]).replace(" perp:d", "") == strings["copenhagen"]


def test_every_key_survives_being_written():
    rules = parse_rules(
        "dim:5 name:All_keys esc:e surf:n atkf:n tfr:i perp:d ka:h ks:m kj:r nj:n cj:c mj:j gj:j\n"
        "spd:1,2,3,4,5,6,7,8,9,10 cor:a1,e5, cen:c3,c4 afor:b1 dfor:d1, corh:t cenh:T cenhe:K\n"
        "aforh:g dforh:G corp:t cenp: aforp:c dforp:n cors:m cens:M afors:C dfors:N corre:K\n"
        f"cenre: aforre:t dforre:T sw:w swf:n efe:y linc:y ber:m {SMALL}"
    )
    assert parse_rules(rules_string(rules)) == rules
    assert rules.speeds == (1, 2, 3, 4, 5, -1, 6, 7, 8, 9, 10, -1)


def test_an_inverted_start_and_the_old_spellings_mean_the_same():
    assert parse_rules("dim:5 ks:n cor:default starti:/5/5/2K2/1t3/5/") == parse_rules(
        f"dim:5 ks:w {SMALL}"
    )


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("hnefatafel", "unknown rules 'hnefatafel'; choose from: alea-evangelii"),
        (SMALL, "needs a board size"),
        (f"dim:21 {SMALL}", "from dim:3 to dim:19"),
        ("dim:5", "needs one start position"),
        (f"dim:7 {SMALL}", "5 ranks, and the board has 7"),
        ("dim:5 start:/5/1t4/2K2/5/5/", "rank 2 of the position has 6 squares"),
        ("dim:5 start:/5/1x3/2K2/5/5/", "has 'x'"),
        ("dim:5 start:/5/1t3/5/5/5/", "0 kings"),
        ("dim:5 start:/5/1k3/2K2/5/5/", "the attackers cannot have a king"),
        (f"dim:5 ks:x {SMALL}", "ks in the rules string: unknown value 'x'"),
        (f"dim:5 kz:w {SMALL}", "unknown key in a rules string 'kz'"),
        (f"dim:5 ks:w ks:s {SMALL}", "gives ks twice"),
        (f"dim:5 weak {SMALL}", "not of the form key:value"),
        (f"dim:5 cor:f1 {SMALL}", "f1, off the 5x5 board"),
        (f"dim:5 corh:z {SMALL}", "not a list of pieces"),
        (f"dim:5 spd:1,2,3 {SMALL}", "give 1, 2, 8, 10 or 12 speeds"),
        (f"dim:5 name:a]b {SMALL}", "a name has at most"),
        ("dim:5 " * 2000, "at most 10,000 characters"),
    ],
)
def test_faulty_rules_are_refused_with_the_cause(rules, message):
    with pytest.raises(MoyoError, match=message):
        TAFL.setup(rules=rules)


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ("copenhagen", "The defenders lose when a position occurs for the third time.", "jump"),
        ("berserk", "The defenders move first.", "cut all the defenders off"),
        ("magpie", "For the king, a move is one square at most.", "Shieldwall"),
        ("sea-battle", "The king is unarmed", "throne"),
        ("foteviken", "Only the king can be captured against such a square", "corner"),
    ],
)
def test_the_rules_in_words_follow_the_rules(rules, said, unsaid):
    ran = moyo("rules", "--rules", rules, "--json")
    words = " ".join(each for topic in json.loads(ran.out)["topics"].values() for each in topic)
    assert said in words
    assert unsaid not in words


@pytest.mark.parametrize("source", ["go", "japanese", "othello", "tablut", f"dim:5 {SMALL}"])
def test_every_game_explains_itself(source):
    ran = moyo("rules", source)
    assert ran.code == 0
    assert "\nMaking a move\n- " in ran.out and "\nThe end\n- " in ran.out


def test_a_sample_of_opentafls_playouts_follows_the_written_rules(data):
    games = oracles.playouts(data)
    constructed = [game for game in games if game["kind"] != "random"]
    for game in random.Random(0).sample(constructed, 1000) + random.Random(0).sample(games, 150):
        assert not oracles.differences(oracles.playout_checks(game)), game["seed"]


def test_a_sample_of_games_between_people_is_replayed(data):
    games, strings = oracles.table(data / "tafl/human-games.tsv.xz"), oracles.opentafl_strings(data)
    disputed = [game for game in games if game["opentafl_replay"] != "same"]
    for game in disputed + random.Random(0).sample(games, 100):
        assert not oracles.differences(oracles.human_checks(game, strings))


def test_perft_agrees_with_opentafl(data):
    for row in oracles.table(data / "tafl/perft.tsv"):
        if int(row["depth"]) <= 3:
            assert TAFL.perft(start(row["variant"]), int(row["depth"])) == int(row["leaves"])
