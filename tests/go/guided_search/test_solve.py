import json
import shlex

import pytest

from commands import moyo
from moyo import Game, MoyoError, lab
from moyo.games.base import Turn
from moyo.games.go.game_type import GO
from moyo.games.go.records import parse_sgf
from moyo.games.problem import posed

# White's three points in a row at A1, walled in by Black: B1 is vital.
WHITE_CORNER = "AB[ag][bg][cg][dg][eg][eh][ei]AW[ah][bh][ch][dh][di]"
# The same for Black at J9, where H9 is vital.
BLACK_CORNER = "AW[ic][hc][gc][fc][ec][eb][ea]AB[ib][hb][gb][fb][fa]"
QUICK = ("--use", "life_and_death=guided", "--visits", 60, "--set", "life_and_death.visits=30")
CLASSIC = ("--lineup", "classic", "--set", "life_and_death.question_nodes=10000")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(folder, *bodies):
    path = folder / "problem.sgf"
    path.write_text("\n".join(f"(;GM[1]SZ[9]{body})" for body in bodies))
    return path


def solved(path, *options):
    ran = moyo("solve", path, "--json", *options)
    return [json.loads(line) for line in ran.out.splitlines()]


@pytest.mark.parametrize("options", [QUICK, CLASSIC])
def test_each_problem_of_a_collection_gets_a_line(tmp_path, options):
    path = saved(tmp_path, f"{WHITE_CORNER}PL[B]", f"{WHITE_CORNER}C[White to play]")
    kill, live = solved(path, *options)
    assert (kill["move"], kill["verdict"], kill["to_move"]) == ("B1", "dead", "black")
    assert (live["move"], live["verdict"], live["proved"]) == ("B1", "alive", True)
    assert set(kill["target"]) == {"A2", "B2", "C2", "D2", "D1"}
    assert not list(tmp_path.glob("*solution*"))


@pytest.mark.parametrize("options", [QUICK, CLASSIC])
def test_a_life_without_two_eyes_is_called_a_seki(tmp_path, options):
    path = saved(tmp_path, "AW[ag:gg][gh:gi][bi:di]AB[ah:fh][fi]C[Black to live]")
    assert [each["verdict"] for each in solved(path, *options)] == ["seki"]


def test_an_outside_engine_can_be_the_reader(tmp_path, gnugo):
    stand_in = f"life_and_death=gtp:{shlex.quote(gnugo)} --mode gtp"
    (answer,) = solved(saved(tmp_path, WHITE_CORNER), "--lineup", "classic", "--use", stand_in)
    assert (answer["move"], answer["verdict"], answer["proved"]) == ("B1", "dead", False)


@pytest.mark.parametrize("options", [QUICK, CLASSIC])
def test_marks_and_goals_choose_between_two_groups(tmp_path, options):
    hints = ["TR[ah]", "MA[ib]", "C[Black to play and kill.]", "C[Black to live]"]
    path = saved(tmp_path, *(WHITE_CORNER + BLACK_CORNER + hint for hint in hints))
    assert [each["move"] for each in solved(path, *options)] == ["B1", "H9", "B1", "H9"]
    assert {each["move"] for each in solved(path, *options, "--target", "J8")} == {"H9"}


def test_nothing_is_taken_from_the_variations():
    answers = "(;C[Black to live]TR[ag];B[ai]C[Correct])(;B[bi]C[Wrong])"
    (record,) = parse_sgf(f"(;SZ[9]{WHITE_CORNER}C[Problem 1]{answers})")
    steps, brief = posed(GO, record)
    assert not any(isinstance(step, Turn) for step in steps)
    assert brief == ("Problem 1", ())


def test_the_tree_has_the_key_move_and_refutes_a_wrong_one(tmp_path):
    path = saved(tmp_path, WHITE_CORNER)
    ran = moyo("solve", path, *QUICK)
    assert "Black kills. The key move is B1." in ran.out
    (record,) = GO.read(tmp_path / "problem.solution.sgf")
    key, *others = record.root.children[0].children
    assert (GO.move_name(key.step.move), "TE" in key.extras) == ("B1", True)
    assert any(
        "BM" in node.extras and node.children[0].step.move == key.step.move for node in others
    )
    for node in record.root.walk():
        GO.replay(record.setup, [each.step for each in node.path()])


def test_neither_the_problem_nor_an_earlier_solution_is_overwritten(tmp_path):
    path = saved(tmp_path, WHITE_CORNER)
    text, link, earlier = path.read_text(), tmp_path / "link.sgf", tmp_path / "problem.solution.sgf"
    link.symlink_to(path)
    earlier.write_text("mine")
    for output in (path, link, tmp_path / "nowhere" / "tree.sgf"):
        ran = moyo("solve", path, "--output", output, *QUICK)
        assert (ran.code, ran.out) == (2, "")
    assert moyo("solve", path, "--time", 0.001, *QUICK).code == 0
    assert (path.read_text(), earlier.read_text()) == (text, "mine")
    assert (tmp_path / "problem.solution-2.sgf").exists()


def test_a_bad_problem_is_named_and_the_rest_are_solved(tmp_path):
    ran = moyo("solve", saved(tmp_path, "", WHITE_CORNER), "--json", *QUICK)
    assert [json.loads(line)["move"] for line in ran.out.splitlines()] == [None, "B1"]
    assert ran.code == 2
    assert "problem 1: the board is empty" in ran.err


def test_a_script_can_solve_for_a_group_in_a_game():
    with Game(size=7, lineup="classic") as game:
        game.play("A3", "A2", "B3", "B2", "C3", "C2", "D3", "D2", "E2", "D1", "E1", "pass")
        solution = game.solve("B2")
        assert solution.record.current.children[0].step.move == game.type.parse_move("B1")
        with pytest.raises(MoyoError, match="nothing at G7"):
            game.solve("G7")


def test_the_lab_scores_the_solver_with_the_problem_s_marks(tmp_path):
    both = WHITE_CORNER + BLACK_CORNER
    path = saved(tmp_path, f"{both}TR[ah];B[bi]", f"{both}TR[ib];B[ha]")
    assert lab.compare(path, "life_and_death", ["reading"], workers=1)["reading"].solved == 2
