import json

import pytest

from commands import moyo
from moyo.blackboard.registry import load_registry
from repository import EXAMPLES

SMALL = ("--size", "6x5", "--lineup", "classic")


def failures(*arguments):
    ran = moyo("check", *arguments, *SMALL, "--json")
    outcomes = [json.loads(line) for line in ran.out.splitlines()]
    assert outcomes, ran.err
    failed = {each["test"]: each["problem"] for each in outcomes if each["verdict"] == "failed"}
    assert ran.code == bool(failed)
    return failed


@pytest.mark.parametrize("type_name", load_registry().types)
def test_new_writes_an_implementation_that_passes_check(type_name, tmp_path):
    assert moyo("new", type_name, tmp_path / f"my_{type_name}.py").code == 0
    assert failures(tmp_path / f"my_{type_name}.py") == {}


@pytest.mark.parametrize("name", ["my-idea", "capture", "2nd", "for"])
def test_an_implementation_is_named_after_its_file_whatever_that_is(name, tmp_path):
    moyo("new", "tactics", tmp_path / f"{name}.py")
    assert name in load_registry("go", [tmp_path / f"{name}.py"]).implementations["tactics"]


def test_new_serves_a_strangers_type(tmp_path):
    plugin = ("--plugin", EXAMPLES / "elbow_room.py")
    moyo("new", "room", tmp_path / "rival.py", *plugin)
    assert failures(tmp_path / "rival.py", *plugin) == {}


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "mine.py").write_text("precious")
    assert moyo("new", "move", tmp_path / "mine.py").code == 2
    assert (tmp_path / "mine.py").read_text() == "precious"
    assert "duplicate name" in moyo("new", "move", tmp_path / "random.py").err


def test_every_built_in_implementation_keeps_the_contract():
    assert failures() == {}


@pytest.mark.parametrize("example", ["ataris.py", "elbow_room.py", "radiance.py"])
def test_the_examples_keep_the_contract(example):
    assert failures(EXAMPLES / example) == {}


FAULTY = """
from moyo import *
from moyo.games.go import Board
seen = []

@module_type(450)
class Idea:
    finding: {annotation}
    advice: tuple[RatedMove, ...] = ()

def peek(board: Board) -> int:
    return seen[-1]

@implements(Idea)
def idea(board: Board, memo: Memo) -> Idea:
    seen.append(board.move_number)
    return Idea({finding})
"""


@pytest.mark.parametrize(
    ("annotation", "finding", "test", "words"),
    [
        ("int", "memo.read(peek, board)", "incremental equals scratch", "from scratch"),
        (
            "int",
            "seen[-2] if board.previous and seen[1:] else 0",
            "takeback restores it",
            "takeback",
        ),
        ("int", "len(seen)", "resume restores it", "after a resume"),
        ("int", "len(seen)", "thread count changes nothing", "on 4 threads"),
        ("int", "'seven'", "state round-trips", "does not fit"),
        ("object", "Reason('lost')", "state round-trips", "something else"),
        ("int", "0, (RatedMove(22, 1.0),)", "gives sound results", "illegal move"),
        ("int", "1 // (board.move_number - 9)", "gives sound results", "ZeroDivisionError"),
    ],
)
def test_check_catches_a_broken_contract(annotation, finding, test, words, tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY.format(annotation=annotation, finding=finding))
    assert words in failures(tmp_path / "faulty.py")[test]
