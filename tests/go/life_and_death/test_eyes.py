import pytest
from life_rig import kinds_of_effect, result

from diagrams import diagram
from moyo.games.go import BLACK, WHITE

FALSE_EYE = """
    X X O O O . . .
    X e X X X X X X"""
HALF_EYE = """
    . . . . . .
    . O O O . .
    . X X a O .
    . X e X . .
    . O X X . .
    . O O . . ."""
STRAIGHT_THREE = """
    O  O O O O
    Xs X X X O
    e  a . X O"""


def on_open_ground(picture, to_move=BLACK):
    rows = [row.split() for row in picture.strip().splitlines()]
    padded = [" ".join(row + ["."] * (9 - len(row))) for row in [[]] * (9 - len(rows)) + rows]
    return diagram("\n".join(padded), to_move)


@pytest.mark.parametrize(
    ("picture", "least", "most"),
    [
        ("X X \n e X", 1, 1),
        ("X X X O \n X e X O", 1, 1),
        (FALSE_EYE, 0, 0),
        (HALF_EYE, 0, 1),
        (STRAIGHT_THREE, 1, 2),
        ("X X X X X X \n X e . . . X", 2, 2),
        ("X X X \n . . X \n e . X", 1, 1),
        ("X X X . \n . . X X \n e a . X", 1, 2),  # the bulky five
        ("X X X X X \n e O O O X", 1, 1),  # a nakade
        ("X X X X X X \n e O O O . X", 2, 2),  # a seki
        ("X X X O \n e a O O", 0, 1),  # with a marginal point
    ],
)
def test_a_space_is_worth_what_playing_it_out_shows(picture, least, most):
    board, marks = on_open_ground(picture)
    vital = marks["a"] if least < most else None
    assert result("eyes", board).eval_eye(marks["e"]) == (least, most, vital, vital)


def test_of_several_ways_to_make_two_eyes_the_attackers_key_point_is_named():
    board, marks = on_open_ground("X X X X O \n . a . X O \n e . X . O")
    assert result("eyes", board).eval_eye(marks["e"]) == (1, 2, marks["a"], marks["a"])


def test_a_space_lists_its_false_and_marginal_points():
    board, marks = on_open_ground(FALSE_EYE)
    assert result("eyes", board).at(marks["e"]).false == (marks["e"],)
    board, marks = on_open_ground("X X X O \n e a O O")
    assert result("eyes", board).at(marks["e"]).marginal == (marks["a"],)


def test_the_open_board_is_no_eye_space():
    board, marks = on_open_ground(STRAIGHT_THREE)
    eyes = result("eyes", board)
    assert eyes.of(board.chain(marks["s"]), BLACK) == (eyes.at(marks["e"]),)
    board, marks = on_open_ground(". e . \n . X . \n . . O")
    assert result("eyes", board).eval_eye(marks["e"])[:2] == (-1, None)


@pytest.mark.parametrize(
    ("picture", "player", "kind"),
    [
        (HALF_EYE, BLACK, "makes_an_eye"),
        (HALF_EYE, WHITE, "destroys_an_eye"),
        (STRAIGHT_THREE, BLACK, "makes_two_eyes"),
        (STRAIGHT_THREE, WHITE, "takes_the_vital_point"),
    ],
)
def test_a_vital_point_is_explained(picture, player, kind):
    board, marks = on_open_ground(picture, player)
    assert kinds_of_effect("eyes", board, marks["a"]) == [kind]
