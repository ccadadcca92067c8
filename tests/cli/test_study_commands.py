import json
import re

import pytest

from commands import moyo

QUICK = ("--lineup", "classic", "--visits", 30)


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;SZ[9]PB[\x1b[2J[red\\]Shusaku]RE[B+2];B[ee];W[de];B[dd];W[gg];B[ce];W[cc])")
    return path


def test_show_prints_a_line_of_json_for_each_game(record):
    (game,) = map(json.loads, moyo("show", record, "--json", "--move", 1).out.splitlines())
    assert (game["game"], game["moves"], game["result"]) == ("go", 1, "B+2")
    assert game["position"].split("/")[4] == "....X...."


def test_show_states_what_it_assumed_and_keeps_names_as_text(record):
    out = moyo("show", record).out
    assert "komi 7.5 (assumed)" in out
    assert "[red]Shusaku" in out
    assert "\x1b" not in out


def test_show_names_an_illegal_move_and_goes_on(tmp_path):
    (tmp_path / "two.sgf").write_text("(;SZ[9];B[aa];W[aa])(;SZ[9];B[aa])")
    ran = moyo("show", tmp_path / "two.sgf", "--json")
    assert ran.code == 2
    assert "game 1: move 2 (White) is illegal" in ran.err
    assert json.loads(ran.out)["number"] == 2


def test_a_move_beyond_the_game_is_refused(record):
    assert "the game has 6" in moyo("analyze", record, "--move", 7).err


def test_analyze_draws_and_explains_every_module(record):
    out = moyo("analyze", record, *QUICK).out
    for words in ("chains=", "ladders=", "tactics=", "safety=", "evaluator=", "Best: "):
        assert words in out
    modules = json.loads(moyo("analyze", record, *QUICK, "--json").out)["modules"]
    assert modules["chains"]["drawing"]["labels"]["D5"] == "1"


def test_graph_shows_stages_times_and_reuse(record):
    assert re.search(r"tactics=search +[\d.]+ ms +\d+ of \d+", moyo("graph", *QUICK).out)
    runs = json.loads(moyo("graph", record, *QUICK, "--json").out)["modules"]
    assert "tactics" in runs["move"]["advisers"]
    assert '"chains" -> "tactics"' in moyo("graph", record, *QUICK, "--dot").out


def test_graph_shows_the_modules_that_only_explain(record):
    silenced = ("--set", "ladders.advise=false")
    assert re.search(r"ladders=chase +[\d.]+ ms", moyo("graph", record, *QUICK, *silenced).out)
    runs = json.loads(moyo("graph", record, *QUICK, *silenced, "--json").out)["modules"]
    assert "ladders" in runs
    assert "ladders" not in runs["move"]["advisers"]


def test_modules_marks_the_implementations_in_use():
    out = moyo("modules", "--use", "tactics=simple").out
    assert "* simple" in out
    assert "questions: attack, defend" in out


def test_a_saved_fault_can_be_reproduced(tmp_path):
    plugin = tmp_path / "brittle.py"
    plugin.write_text(
        "from moyo import *\n@implements(Choice)\n"
        "def brittle(position: Position):\n    return Choice(0 // (position.move_number - 1))\n"
    )
    played = moyo("play", "--size", 5, "--plugin", plugin, "--use", "move=brittle", typed="c3\n")
    assert played.code == 2
    saved = re.search(r"move=brittle raised ZeroDivisionError.* saved in (\S+)", played.err)[1]
    assert "move=brittle raised" in moyo("analyze", saved, "--plugin", plugin).err


@pytest.mark.parametrize("command", ["analyze", "graph"])
def test_what_a_plugin_prints_stays_out_of_the_json(command, record, tmp_path):
    (plugin := tmp_path / f"talks_in_{command}.py").write_text(
        "from moyo import *\nprint('loading')\n@module_type(450)\n"
        "class Talk:\n    advice: tuple[RatedMove, ...] = ()\n"
        "@implements(Talk)\ndef talk() -> Talk:\n    print('thinking')\n    return Talk()\n"
    )
    ran = moyo(command, record, *QUICK, "--plugin", plugin, "--json")
    assert "talk" in json.loads(ran.out)["modules"]
    assert {"loading", "thinking"} <= set(ran.err.split())
