import csv
import json
import random

import pytest

from commands import moyo
from moyo.errors import BadRecord, MoyoError
from moyo.games.base import Edit, Result, Turn
from moyo.games.problem import posed, split_hints
from moyo.games.record import Record
from moyo.games.tafl import ATTACKERS, DEFENDERS, TAFL, move_name, parse_move
from moyo.games.tafl.records import parse_otg, write_otg
from moyo.games.tafl.records.syntax import MOST_NESTING
from moyo.play.clocks import TimeControl
from moyo.play.recorded_time import control_of, note_control, recorded_clocks
from moyo.play.tree import GameTree

RULES = (
    "[rules:dim:7 name:Brandub surf:n ks:w cenh: cenhe: start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/]\n"
)
GAME = RULES + "1. d1-e1 d3-b3\n[first|second]\n2. b4-b5 c4-c6\n"


def read(text):
    (record,) = parse_otg(text)
    return record


def end_of(record):
    return TAFL.replay(record.setup, record.steps())


def lines(record):
    leaves = (node for node in record.root.walk() if not node.children)
    return [" ".join(move_name(n.step.move) for n in leaf.path() if n.step) for leaf in leaves]


def all_of(record):
    nodes = [
        (n.step, n.comment, n.time_left, n.extras, len(n.children)) for n in record.root.walk()
    ]
    return record.setup, record.players, record.result, nodes


def test_opentafls_own_records_end_as_they_should_and_survive_a_round_trip(data):
    folder = data / "tafl" / "records"
    for row in csv.DictReader((folder / "expected.tsv").open(), delimiter="\t"):
        (record,) = TAFL.read(folder / row["file"])
        end, plies = end_of(record), int(row["plies"])
        assert (end.move_number, TAFL.position_text(end)) == (plies, row["final_position"])
        assert len(list(record.root.walk())) - 1 - plies == int(row["variation_plies"])
        winner = {"1": ATTACKERS, "-1": DEFENDERS, "?": None}[row["result"]]
        assert (record.result and record.result.winner) == winner
        assert all_of(read(write_otg(record))) == all_of(record)


@pytest.mark.parametrize("inner", ["1b.1.1b.1.1a. e1-f1", "1b.1.2a.1.1a. e1-f1"])
def test_a_nested_variation_may_name_the_move_before_or_the_move_that_it_replaces(inner):
    record = read(GAME + f"1b.1.1a. ..... d5-b5\n[|why]\n1b.1.2a. d6-e6\n{inner}\n1a.1.1a d1-c1\n")
    assert lines(record) == [
        "d1-e1 d3-b3 b4-b5 c4-c6",
        "d1-e1 d5-b5 d6-e6",
        "d1-e1 d5-b5 e1-f1",
        "d1-c1",
    ]
    assert record.root.children[0].children[1].comment == "why"


@pytest.mark.parametrize("rules", ["brandub", "berserk"])
def test_any_tree_survives_a_round_trip(rules):
    chance, tree = random.Random(1), GameTree(TAFL, Record(TAFL.setup(rules=rules)))
    for _ in range(300):
        board = tree.position
        if board.over or chance.random() < 0.1:
            tree.go_to(chance.choice(list(tree.record.root.walk())))
            continue
        moves = chance.sample(board.legal_moves(), min(len(board.legal_moves()), 8))
        tree.branch(Turn(board.to_move, max(moves, key=lambda move: len(board.play(move).taken))))
    assert lines(read(write_otg(tree.record))) == lines(tree.record)


@pytest.mark.parametrize(
    "text", ["a ] b | c\n2. d7-c7 d5-c5\n[date:x]", "&#93; & &#x", "30 5/2 looks like a clock", "7"]
)
def test_comments_stay_text(text):
    record = read(GAME)
    record.root.comment = record.root.children[0].comment = text
    record.players = (text, "x")
    assert all_of(read(write_otg(record))) == all_of(record)


def test_brackets_and_bars_that_people_leave_in_comments_are_kept():
    record = read(RULES + "1. d1-e1 d3-b3\n[no\n2. d7-c7, see [1]\nthere|a|b :]]\n2. b4-b5")
    comments = [node.comment for node in record.line()[1:]]
    assert comments == ["no\n2. d7-c7, see [1]\nthere", "a|b :]", ""]


def test_a_comment_that_opens_with_a_clock_gives_the_movers_time():
    text = "[time-control:60 30/3 3i]\n" + GAME.replace("first|", "55 30/3 0i first|0 12/2 ")
    record = read(text)
    assert control_of(record) == TimeControl.parse("60 30/3 3i")
    assert [node.comment for node in record.line()[1:3]] == ["first", "second"]
    clocks = recorded_clocks(record, record.line()[-1])
    assert (str(clocks[ATTACKERS]), str(clocks[DEFENDERS])) == ("0:55", "0:12 x2")
    assert "[55 30/3 0i first|0 12/2 second]" in write_otg(record)
    assert read(GAME.replace("first", "3 ways to win")).line()[1].comment == "3 ways to win"


@pytest.mark.parametrize("clock", ["5m+3s", "1m+25/5m", "1m+3x30s", "60 2i"])
def test_any_time_control_is_kept(clock):
    note_control(record := read(GAME), TimeControl.parse(clock))
    assert control_of(read(write_otg(record))) == TimeControl.parse(clock)


def test_a_position_replaces_the_start_and_is_written_where_opentafl_looks():
    record = read("[position:/7/1t5/7/3K3/7/5t1/7/]\n" + RULES + "1. Kd4-d1 b2-b1\n")
    assert TAFL.position_text(end_of(record)) == "/1t1K3/7/7/7/7/5t1/7/"
    assert "atkf:n ks:w cenh: cenhe: start:/7/1t5/7/3K3/7/5t1/7/]\n\n1." in write_otg(record)
    assert all_of(read(write_otg(record))) == all_of(record)


def test_a_resignation_is_a_result_and_not_a_move():
    record = read(GAME + "3. ---\n")
    assert record.result == Result(DEFENDERS, how="resignation")
    assert read(write_otg(record)).result == record.result


def test_moves_tried_after_a_resignation_do_not_lengthen_the_game():
    tree = GameTree(TAFL, read(GAME + "3. ---\n"))
    tree.branch(Turn(ATTACKERS, parse_move("d7-c7")))
    game = "d1-e1 d3-b3 b4-b5 c4-c6"
    assert lines(read(write_otg(tree.record))) == [game, game + " d7-c7"]


def test_moves_tried_are_kept_when_the_game_was_resigned_before_any():
    tree = GameTree(TAFL, read(RULES + "1. ---\n"))
    for line in ("d1-e1 d3-b3", "d1-c1"):
        tree.go_to(tree.record.root)
        for move in line.split():
            tree.branch(Turn(tree.position.to_move, parse_move(move)))
    again = read(write_otg(tree.record))
    assert lines(again) == ["", "d1-e1 d3-b3", "d1-c1"]
    assert again.result == Result(DEFENDERS, how="resignation")


def test_pieces_set_up_in_mid_game_are_refused_and_not_dropped():
    record = read(GAME)
    record.line()[-1].add(Edit((), DEFENDERS))
    with pytest.raises(MoyoError, match="after the first move"):
        write_otg(record)


def test_a_puzzle_is_posed_at_its_start():
    record = read("[puzzle-mode:strict]\n[puzzle-prestart:0a]\n[puzzle-start:1b]\n" + GAME)
    assert TAFL.puzzle(record) == (record.line()[2], record.root, True)
    assert len(posed(TAFL, record)[0]) == 2
    assert TAFL.puzzle(read(GAME)) is None
    assert len(posed(TAFL, read("[puzzle-start:2a]\n" + GAME))[0]) == 3
    assert split_hints("Win. (Hint: the king (on d4) runs)") == ("Win.", ["the king (on d4) runs"])


@pytest.mark.parametrize(
    "text",
    [
        GAME.replace("\n", "\r\n"),
        GAME.replace("\n", "\r"),
        GAME.replace("\n", " "),
        GAME.replace("-", "\N{EN DASH}"),
        GAME.replace("-", ""),
        "From: a friend\n[not a tag]\n" + GAME + "\nRegards\n",
        GAME.replace("rules", "Rules").replace("d1-e1", "D1-E1"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(text):
    assert all_of(read(text)) == all_of(read(GAME))


def test_games_may_follow_one_another():
    games = parse_otg(GAME + "[date:2020.01.02]\n" + GAME + RULES + RULES)
    assert [len(record.line()) for record in games] == [5, 5, 1, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GAME + "3. d4-d3", "line 5: d4-d3 is illegal"),
        (GAME + "4. d7-c7", "turn 3 should come here"),
        (GAME + "d7-c7 d5-c5", "neither a turn"),
        (GAME + "3. --- d5-c5", "follows a resignation"),
        (GAME.replace("-", " - "), "'d1' is not a move"),
        ("1. d1-e1\n" + RULES, "before any"),
        (GAME + "[cut sh", "never closed"),
        ("[date:2020.01.01]\n1. d1-e1", "no \\[rules"),
        (GAME + "1a" + ".1.1a" * (MOST_NESTING + 1) + ". d1-c1", "nest more than"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadRecord, match=cause):
        read(text)


FOUR = "[rules:dim:7 start:/c6/7/2t4/1tKt3/7/2t3T/7/]\n"


@pytest.mark.parametrize(
    ("text", "end", "difference"),
    [
        (
            "[rules:dim:7 sw:s start:/1TT3t/1tt4/7/3K3/7/t6/7/]\n1. g1-d1 d4-d5\n2. d1-d2 c1-e1",
            "/1T2T2/1ttt3/7/7/3K3/t6/7/",
            "missed the shieldwall",
        ),
        (FOUR + "1. c6-c5 g6-g5", "/c6/7/2t4/1tKt3/2t3T/7/7/", "did not take the king"),
        (
            "[rules:dim:7 ber:c start:/2t4/7/tT5/7/tT4K/7/7/]\n1. c1-c3xb3 c3=e3 g5-g6",
            "/7/7/t3t2/7/tT5/6K/7/",
            "lets a berserk turn go on",
        ),
    ],
)
def test_a_game_that_only_opentafl_allows_is_read_as_it_played_it(text, end, difference, caplog):
    record = read(text)
    assert TAFL.position_text(end_of(record)) == end
    assert f"read as by OpenTafl, which {difference}" in caplog.text
    assert all_of(read(write_otg(record))) == all_of(record)


def test_the_written_rules_stand_where_they_let_a_game_be_read():
    assert end_of(read(FOUR + "1. c6-c5")).result() == Result(ATTACKERS, how="capture")
    with pytest.raises(BadRecord, match="the game is over"):
        read(FOUR.replace("c6/", "t6/", 1) + "1. c6-c5 g6-g5")


def test_an_unknown_rule_and_a_capture_that_is_not_made_get_notices(caplog):
    assert lines(read(GAME.replace("surf:n", "surf:n new:y").replace("d3-b3", "d3-b3xb4")))
    assert "unknown key, 'new'" in caplog.text
    assert "line 2: by these rules, d3-b3xb4 does not take b4" in caplog.text


def test_a_refused_game_stops_no_other(tmp_path):
    (path := tmp_path / "three.otg").write_text(GAME + GAME.replace("b4-b5", "b4-c5") + GAME)
    ran = moyo("show", path, "--json")
    assert [json.loads(line)["number"] for line in ran.out.splitlines()] == [1, 3]
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert "game 2: line 8: b4-c5 is illegal" in ran.err


def test_a_position_that_only_removes_pieces_is_a_puzzle_too():
    record = read("[position:/3t3/3t3/3T3/3KTtt/3T3/3t3/3t3/]\n" + RULES + "1. Kd4-a4 d1-b1")
    assert len(posed(TAFL, record)[0]) == 1


def test_a_faulty_variation_is_cut_short_with_a_notice(caplog):
    assert lines(read(GAME + "2a.1.1a. d7-c7 a1-a2\n2a.1.2a. c7-b7"))[1] == "d1-e1 d3-b3 d7-c7"
    assert "line 5: the rest of variation 2a.1. is left out" in caplog.text
