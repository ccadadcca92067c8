import json

import pytest

from commands import moyo
from moyo.games.tafl import TAFL

GAME = """[result:1][attackers:Ann][time-control:600 30/3 3i]
[rules:dim:7 name:Brandub surf:n ks:w cenh: cenhe: start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/]
1. d1-e1 d3-b3
[590 30/3 0i A quiet start.|0 20/2 0i Slow. (hint: look at b4)]
1b.1.1a. ..... d5-b5
[The other way.]
2. b4-b5 c4-c6
"""
# The defenders win in two by Kc3-c1, with a way to each corner, or by Kc3-a3.
PUZZLE = """[puzzle-mode:MODE][puzzle-prestart:0a][puzzle-start:1a]
[rules:dim:7 cen: start:/7/7/2K1t2/2t4/7/5t1/7/]
1. f6-f5 Kc3-c1
[Win in two. (hint: two ways at once)|Tuichi!]
2. f5-f1 Kc1-a1
"""


@pytest.fixture
def play(tmp_path):
    def run(text, typed, *options):
        (record := tmp_path / "game.otg").write_text(text)
        quick = ("--lineup", "random", "--seed", 1, "--file", tmp_path / "g.moyo")
        return moyo("play", record, *quick, *options, typed=typed.replace("; ", "\n")).out

    return run


def test_show_gives_the_clocks_and_the_comment_without_its_hint(tmp_path):
    (record := tmp_path / "game.otg").write_text(GAME)
    out = moyo("show", record, "--move", 2).out
    assert "Attackers: Ann, 9:50" in out and "Defenders: 0:20 x2" in out
    assert "Slow." in out and "look at" not in out
    summary = json.loads(moyo("show", record, "--move", 1, "--json").out)
    assert summary["position"] == "/4t2/3t3/3T3/ttTKTtt/3T3/3t3/3t3/"
    assert summary["clocks"]["attackers"] == {"seconds": 590, "overtime": 0}


def test_a_replay_steps_through_moves_clocks_and_variations(play):
    out = play(GAME, "next; d5-b5; return; next; go 9", "--replay")
    said = ["10:00", "9:50", "A quiet start.", "Variations: d3-b3, d5-b5", "The other way."]
    said += ["0:20 x2", "there is no move 9"]
    assert sorted(said, key=out.index) == said


def test_one_can_play_on_from_any_point_and_return(play, tmp_path):
    out = play(GAME, f"d7-c7; return; next; save {tmp_path / 'out.otg'}", "--move", 2)
    assert "Defenders: " in out and out.count("Move 4") == 1
    (record,) = TAFL.read(tmp_path / "out.otg")
    assert len(record.line()) == 5 and record.result.winner == 1
    assert [len(list(each.walk())) for each in record.line()[2].children] == [2, 2]


def test_a_strict_puzzle_hides_its_answer_and_takes_only_its_own_moves(play):
    typed = "c3-c1; next; next; variations; hint; c3-c2; c3-c1; c1-a1"
    out = play(PUZZLE.replace("MODE", "strict"), typed)
    said = ["has not begun", "Win in two.", "give the puzzle away", "two ways at once"]
    said += ["not in the puzzle; try another", "Tuichi!", "f5-f1", "The king escapes"]
    assert sorted(said, key=out.index) == said


def test_in_a_loose_puzzle_the_engine_answers_other_moves(play, tmp_path):
    out = play(PUZZLE.replace("MODE", "loose"), "next; c3-c2; return; solution")
    assert out.index("takes over") < out.index("Move 3") < out.index("Tuichi!")


def test_solve_proves_the_win_whatever_the_file_says_and_writes_a_puzzle(tmp_path):
    wrong = PUZZLE.replace("MODE", "loose").split("2. ")[0].replace("Kc3-c1", "Kc3-c2")
    (puzzle := tmp_path / "p.otg").write_text(wrong)
    found = json.loads(moyo("solve", puzzle, "--json", "-o", tmp_path / "s.otg").out)
    assert found["move"] in ("c3-c1", "c3-a3")
    assert (found["verdict"], found["proved"], len(found["line"])) == ("win", True, 3)
    (tree,) = TAFL.read(tmp_path / "s.otg")
    start = TAFL.puzzle(tree).start
    assert "The defenders win in 2 moves" in start.comment
    assert start.children[1].comment == "This wins too."


def test_solve_says_when_the_side_to_move_is_lost_and_when_it_cannot_tell(tmp_path):
    (puzzle := tmp_path / "p.otg").write_text(PUZZLE.replace("MODE", "loose"))
    assert json.loads(moyo("solve", puzzle, "--json", "--move", 2).out)["verdict"] == "loss"
    blind = ("--lineup", "random", "--use", "king=none")
    found = json.loads(moyo("solve", puzzle, "--json", *blind).out)
    assert (found["verdict"], found["proved"]) == ("unknown", False)
    assert "the game is over" in moyo("solve", puzzle, "--json", "--move", 4).err


def test_solve_keeps_to_its_time_however_many_nodes_it_may_use(tmp_path):
    (game := tmp_path / "g.otg").write_text("[rules:dim:7 start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/]")
    ran = moyo("solve", game, "--json", "--time", 0.05, "--set", f"king.nodes={10**9}")
    found = json.loads(ran.out)
    assert found["verdict"] == "unknown" and found["nodes"] < 10**8


def test_compare_takes_a_puzzle_as_one_case(tmp_path):
    (puzzle := tmp_path / "p.otg").write_text(PUZZLE.replace("MODE", "loose").replace("1a]", "2a]"))
    assert "1/1" in moyo("compare", puzzle, "--type", "king").out
