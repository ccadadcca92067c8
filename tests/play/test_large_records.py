"""Large inputs cost what is asked of them, and are read as small ones are."""

import copy
from dataclasses import replace

import pytest

from moyo import Game, MoyoError
from moyo.games import record as records
from moyo.games.go import GO
from moyo.games.go.records import parse_sgf
from moyo.play.files import first_record
from moyo.play.which_game import which_game
from moyo.storage import rows

GAME = "(;SZ[9]EV[cup]RE[B+R]PB[a];B[cc];W[gg]\n;B[];W[cg])"


def test_a_game_of_moves_alone_makes_no_nodes_until_its_tree_is_asked_for(monkeypatch):
    (record,) = parse_sgf(GAME)
    monkeypatch.setattr(records, "Node", None)
    assert [GO.glance(record, moves)[0].move_number for moves in (0, 3, None)] == [0, 3, 4]


@pytest.mark.parametrize("use", [lambda record: record, replace, copy.deepcopy])
def test_it_is_the_same_record_as_one_that_is_read_node_by_node(use):
    bare, full = parse_sgf(GAME + GAME.replace("W[gg]", " W[gg]"))
    assert (bare.is_bare, full.is_bare) == (True, False)
    assert [bare.steps(moves) for moves in range(5)] == [full.steps(moves) for moves in range(5)]
    assert use(bare).flat() == full.flat()


def test_its_steps_follow_changes_to_its_tree():
    (record,) = parse_sgf(GAME)
    with pytest.raises(MoyoError, match="no move 5"):
        record.steps(5)
    record.line(1)[-1].children = []
    assert len(record.steps()) == 1


def test_only_the_last_game_of_a_file_is_read_to_open_it(tmp_path, monkeypatch):
    path, read, read_game = tmp_path / "many.moyo", [], rows.read_game
    with Game(size=9, file=path, lineup="random") as game:
        for record in parse_sgf(GAME * 5):
            game.start(record)
    monkeypatch.setattr(rows, "read_game", lambda *at: read.append(at[1]) or read_game(*at))
    assert which_game(None, files=[path]) == "go"
    assert len(first_record(GO, path).steps()) == 4
    assert read == [5]
