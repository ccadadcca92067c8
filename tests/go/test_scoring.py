import pytest

from diagrams import diagram
from known_shapes import BULKY_FIVE, SEKI_IN_AN_EYE, SEKI_WITH_EYES, SEKI_WITHOUT_EYES
from moyo.errors import MoyoError
from moyo.games.base import NOBODY, Result
from moyo.games.go import BLACK, EMPTY, GO, PASS, WHITE, parse_point
from moyo.games.go.rules import RULES
from moyo.games.go.scoring import count

INVADED = """
    . .  X n O .
    . Od X O O .
    . O  X X O .
    . .  . X O .
"""


@pytest.mark.parametrize(
    ("rules", "black", "white"),
    [
        ("chinese", 14, 9),
        ("aga", 14, 9),
        ("new-zealand", 14, 9),
        ("japanese", 11, 4),
        ("korean", 11, 4),
        ("tromp-taylor", 5, 11),
    ],
)
def test_dead_stones_come_off_unless_the_rules_count_the_board_as_it_stands(rules, black, white):
    board, at = diagram(INVADED, rules=rules, komi=0.5)
    counted = count(board, [at["d"]])
    assert (counted.black, counted.white) == (black, white + 0.5)
    assert counted.owner[at["n"]] == EMPTY
    assert board.result([at["d"]]) == counted.result


@pytest.mark.parametrize(("rules", "black", "white"), [("japanese", 4, 4), ("chinese", 8, 8)])
def test_prisoners_count_only_under_territory_rules(rules, black, white):
    board, at = diagram(
        """
        O X O .
        a X O .
        . X O .
        . X O .
        """,
        rules=rules,
    )
    counted = count(board.play(at["a"]))
    assert (counted.black, counted.white) == (black, white)


@pytest.mark.parametrize(
    ("rules", "points"),
    [("chinese", 4), ("aga", 3), ("new-zealand", 0), ("tromp-taylor", 0), ("japanese", 0)],
)
def test_white_is_compensated_for_a_handicap_as_the_rules_say(rules, points):
    setup = GO.setup(9, rules, handicap=4)
    board = GO.start(setup).after(*GO.opening(setup)).play(PASS).play(PASS)
    assert count(board).white == 0.5 + points


@pytest.mark.parametrize("rules", RULES)
def test_an_empty_board_goes_to_komi_and_without_it_is_drawn(rules):
    assert GO.start(GO.setup(2, rules, komi=2)).result() == Result(WHITE, 2)
    assert GO.start(GO.setup((19, 3), rules, komi=0)).result() == Result(NOBODY, 0)


@pytest.mark.parametrize("picture", [SEKI_WITHOUT_EYES, SEKI_WITH_EYES, SEKI_IN_AN_EYE])
def test_both_groups_in_a_seki_are_found_and_their_walls_are_not(picture):
    board, at = diagram(picture, rules="japanese")
    assert count(board).seki == board.chain(at["b"]) | board.chain(at["w"])


@pytest.mark.parametrize("rules", RULES)
def test_eyes_in_seki_are_points_only_under_area_rules(rules):
    counted = count(diagram(SEKI_WITH_EYES, rules=rules)[0])
    owners = [counted.owner[parse_point(name)] for name in ("D3", "F3", "H3")]
    assert owners == ([EMPTY] * 3 if RULES[rules].territory else [BLACK, EMPTY, WHITE])


def test_unfilled_neutral_points_do_not_make_a_seki():
    board, _ = diagram(
        """
        . X . O . O
        X X . O O .
        . X . . O O
        X . X . O .
        . X . O . O
        """,
        rules="japanese",
    )
    counted = count(board)
    assert not counted.seki
    assert (counted.black, counted.white) == (4, 4)


def test_stones_inside_a_dead_group_are_not_in_seki():
    board, at = diagram(BULKY_FIVE, rules="japanese")
    counted = count(board, [at["w"]])
    assert not counted.seki
    assert counted.black == 6 + 6 + 3 + 3


@pytest.mark.parametrize("point", [parse_point("A1"), parse_point("T19"), PASS, -5, 10**6])
def test_only_stones_can_be_dead(point):
    with pytest.raises(MoyoError, match="no stone"):
        count(diagram(INVADED)[0], [point])
