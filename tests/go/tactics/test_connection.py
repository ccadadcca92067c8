import pytest
from reading_rig import ask, effects, result, rough_game

from diagrams import diagram
from moyo import MoyoError
from moyo.games.go import (
    BLACK,
    GO,
    PASS,
    WHITE,
    Bond,
    Certainty,
    Connection,
    Groups,
    Outcome,
    Reading,
)
from moyo.games.go.types.connection import Link
from moyo_helpers.go.connection.grouping import find_groups
from moyo_helpers.go.tactics.chains import find_chains

BAMBOO = """
    . . .  . .  . .
    . . .  O .  . .
    . . X  a X  . .
    . . Xs b Xt . .
    . . .  Ou . . .
    . . .  . .  . .
"""
CUT = """
    . . . .  .  . . . .
    . . . .  .  . . . .
    . . . .  .  . . . .
    . . . O  O  . . . .
    . . X Xs a  O . . .
    . . . O  Xt X . . .
    . . . O  .  . . . .
    . . . .  .  . . . .
    . . . .  .  . . . .
"""
CUTTING_STONE_IN_A_NET = """
    . . .  .  . . . .
    . . .  .  . . . .
    . . .  .  . . . .
    . X .  a  . . . .
    . Xs Ou . . . . .
    . O Xt X  . . . .
    . O .  .  . . . .
    . O .  .  . . . .
"""
TIGERS_MOUTH = """
    . . .  . .  . .
    . . .  . .  . .
    . . .  p .  . .
    . . Xs a Xt . .
    . . O  X O  . .
    . . O  X O  . .
    . . .  X .  . .
    . . .  X .  . .
"""


def status(board, marks):
    ends = tuple(sorted(min(board.chain(marks[name])) for name in "st"))
    return next(link.status for link in result("connection", board).links if link.ends == ends)


def test_a_bamboo_joint_cannot_be_cut():
    board, marks = diagram(BAMBOO)
    assert status(board, marks) is Bond.CONNECTED
    cut = ask(Connection.disconnect, board, marks["s"], marks["t"])
    assert (cut.outcome, cut.certainty) == (Outcome.FAILS, Certainty.PROVED)
    assert ask(Groups.same_dragon, board, marks["s"], marks["t"])
    assert not ask(Groups.same_dragon, board, marks["s"], marks["u"])


def test_a_cutting_point_belongs_to_whoever_moves_first():
    board, marks = diagram(CUT)
    assert status(board, marks) is Bond.CUTTABLE
    for question in (Connection.connect, Connection.disconnect):
        assert ask(question, board, marks["s"], marks["t"])[:2] == (Outcome.WORKS, marks["a"])
    assert marks["a"] in [rated.move for rated in result("connection", board).advice]
    assert "connects" in effects("connection", board, marks["a"])
    assert "cuts" in effects("connection", board.with_turn(WHITE), marks["a"])
    groups = result("groups", board)
    assert groups.at(marks["s"]) != groups.at(marks["t"])
    assert not ask(
        Connection.connect, board.play(marks["a"], WHITE), marks["s"], marks["t"]
    ).outcome


def test_a_join_counts_once_however_many_chains_are_on_one_side():
    board, marks = diagram(TIGERS_MOUTH)
    one, other, far = marks["s"], marks["t"], min(board.chain(GO.parse_point("D1")))
    join = Reading(Outcome.WORKS, marks["a"])
    links = [Link(BLACK, (one, other), Reading(Outcome.FAILS), None)]
    links += [Link(BLACK, (far, end), join, join) for end in (one, other)]
    (rated,) = Connection.of(links, board, result("chains", board)).advice
    assert (rated.move, len(rated.reasons)) == (marks["a"], 1)


def test_capturing_the_cutting_stone_connects():
    board, marks = diagram(CUTTING_STONE_IN_A_NET)
    assert ask(Connection.connect, board, marks["s"], marks["t"]).outcome == Outcome.WORKS
    assert ask(Connection.disconnect, board, marks["s"], marks["t"]).outcome == Outcome.WORKS
    groups = result("groups", board.play(marks["a"]))
    assert groups.at(marks["s"]) == groups.at(marks["t"]) != groups.at(marks["u"])


def test_a_peep_makes_a_tigers_mouth_cuttable():
    board, marks = diagram(TIGERS_MOUTH, WHITE)
    assert status(board, marks) is Bond.CONNECTED
    assert "peeps" in effects("connection", board, marks["p"])


def test_one_chain_needs_no_move_and_two_colours_are_refused():
    board, marks = diagram(BAMBOO)
    solid = board.play(marks["a"])
    assert ask(Connection.connect, solid, marks["s"], marks["t"])[:2] == (Outcome.WORKS, PASS)
    assert ask(Connection.disconnect, solid, marks["s"], marks["t"]).outcome == Outcome.FAILS
    with pytest.raises(MoyoError, match="same color"):
        ask(Connection.connect, board, marks["s"], marks["u"])


def test_every_stone_is_in_one_group_of_its_colour():
    for board in list(rough_game(1, 7))[::10]:
        stones = [
            (stone, group.colour) for group in result("groups", board) for stone in group.stones
        ]
        assert sorted(stones) == sorted(board.pieces().items())


def test_chains_around_one_eye_space_are_a_group_without_any_link():
    board, marks = diagram("""
        Xu . O . O  O
        O O  O O O  O
        X X  O O O  O
        . Xs X O O  O
        . .  . Xt O O
    """)
    groups = find_groups(board, find_chains(board), (), ())
    assert groups.at(marks["s"]) == groups.at(marks["t"]) != groups.at(marks["u"])
