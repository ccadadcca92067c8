import json
import re

import pytest

from commands import moyo

QUICK = ("--size", 5, "--lineup", "classic", "--visits", 30, "--seed", 1)


def shown(path, *more):
    return json.loads(moyo("show", path, "--json", *more).out.splitlines()[-1])


def test_play_always_saves_and_says_where(home):
    ran = moyo("play", *QUICK, typed="c3\n")
    path = re.search(r"Saving to (\S+)", ran.out)[1]
    assert ran.code == 0
    assert path.startswith(str(home))
    assert shown(path)["moves"] == 2


def test_two_engines_play_a_whole_game(tmp_path):
    ran = moyo(
        "play", *QUICK, "--black", "moyo", "--white", "random", "--file", tmp_path / "g.moyo"
    )
    assert "Black wins by" in ran.out
    assert shown(tmp_path / "g.moyo")["result"].startswith("B+")


def test_undo_redo_and_resume(tmp_path):
    file = tmp_path / "g.moyo"
    moyo("play", *QUICK, "--file", file, typed="c3\nundo\nb2\nundo\nredo\n")
    assert shown(file, "--move", 1)["position"] == "...../...../...../.X.../....."
    ran = moyo("play", file, typed="undo\nvariations\nundo\n")
    assert "B2, C3" in ran.out
    assert "cannot undo" in ran.out
    assert shown(file)["moves"] == 0


def test_mistakes_at_the_prompt_are_explained_and_play_goes_on(tmp_path):
    typed = (
        "c3\nc3\nz99\nj9\nundo x\nuse tactics=magic\nwhy q\nshow nothing\nsave /proc/none.sgf\na1\n"
    )
    ran = moyo(
        "play",
        *QUICK,
        "--white",
        "person",
        "--black",
        "person",
        "--file",
        tmp_path / "g.moyo",
        typed=typed,
    )
    for words in (
        "C3 is occupied",
        "not a point",
        "off the 5x5 board",
        "search, simple",
        "unknown module type",
    ):
        assert words in ran.out
    assert (ran.code, shown(tmp_path / "g.moyo")["moves"]) == (0, 2)


def test_hint_why_and_save(tmp_path):
    (tmp_path / "in.sgf").write_text("(;SZ[5]KM[0.5]RU[Chinese]AB[ba][ab][bc]AW[bb][cc][dd]PL[B])")
    typed = f"hint\nwhy C4\nshow tactics\nC4\nsave {tmp_path / 'out.sgf'}\n"
    ran = moyo("play", tmp_path / "in.sgf", *QUICK, typed=typed)
    assert "Best: " in ran.out
    assert re.search(r"Black C4:\n(  .*\n)*  tactics: takes the stone at B4\n", ran.out)
    assert shown(tmp_path / "out.sgf")["moves"] == 2


def test_a_person_can_correct_the_dead_stones():
    typed = "c3\na1\npass\npass\ndead a1\ndead a1\n"
    ran = moyo("play", *QUICK, "--komi", 0.5, "--black", "person", "--white", "person", typed=typed)
    first, second, third = re.findall(r"Result: (\S+)\.", ran.out)
    assert first == third != second


def test_a_free_handicap_is_placed_by_black(tmp_path):
    file = tmp_path / "g.moyo"
    moyo(
        "play",
        *QUICK,
        "--handicap",
        3,
        "--free-handicap",
        "--use",
        "move=random",
        "--file",
        file,
        typed="b2\nb4\nd2\n",
    )
    assert (shown(file)["black_stones"], shown(file)["white_stones"]) == (3, 1)


@pytest.mark.parametrize(
    "mistake",
    [
        ("--size", 20),
        ("--rules", "ing"),
        ("--handicap", 12),
        ("--clock", "soon"),
        ("--lineup", "best"),
        ("--use", "tactics"),
        ("--set", "move.nothing=1"),
        ("--plugin", "absent.py"),
        ("--time", 0),
        ("--threads", 0),
        ("--komi", "nan"),
        ("--game", "chess"),
        ("--white", "nobody"),
        ("--net", "absent.bin.gz"),
        ("--file", "/no/such/folder/g.moyo"),
        ("absent.sgf",),
        ("absent.moyo",),
    ],
)
def test_a_mistake_gives_one_message_and_leaves_no_game(mistake, home):
    ran = moyo("play", *mistake)
    assert (ran.code, len(ran.err.splitlines())) == (2, 1)
    assert not list(home.rglob("*.moyo*"))


def test_dead_stones_stay_marked_after_a_resume(tmp_path):
    people = ("--black", "person", "--white", "person", "--file", tmp_path / "g.moyo")
    moves = "c1 a1 c2 e1 c3 pass c4 pass c5 pass pass".replace(" ", "\n")
    moyo("play", *QUICK, *people, "--komi", 0, typed=moves + "\ndead a1\n")
    marked = shown(tmp_path / "g.moyo")["result"]
    ran = moyo("play", tmp_path / "g.moyo", typed="dead a1\ndead a1\n")
    first, changed, again = re.findall(r"Result: (\S+)\. ", ran.out)
    assert first == again == marked != changed
    assert ">O<" in ran.out.partition("Result")[0]


def test_a_game_is_counted_even_if_territory_is_dropped():
    ran = moyo("play", *QUICK, "--use", "territory=none", "--black", "random", "--white", "random")
    assert (ran.code, "Result: " in ran.out) == (0, True)


def test_what_the_system_refuses_is_one_message():
    ran = moyo("play", *QUICK, "--file", "x" * 300)
    assert (ran.code, "too long" in ran.err) == (2, True)
