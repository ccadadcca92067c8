import numpy as np
import pytest

from diagrams import diagram
from moyo import Game
from moyo.games.go import BLACK, WHITE
from moyo.games.go.shapes.naming import NAMES, names_of

# Black plays at a. Each stands at the foot of an empty board, two lines from its left edge.
EXAMPLES = {
    "ponnuki": ". X . / X O X / . a . / . . . / . . .",
    "crosscut": "O X / a O / . . / . .",
    "cut": "O X X / a O O / . . . / . . .",
    "solid_connection": "X O / a X / . . / . .",
    "push_through": "O a O / . X . / . . .",
    "wedge": "O a O / . . . / . . .",
    "hane_at_head_of_two": ". a / X O / X O / . . / . .",
    "hane_at_head_of_three": ". a / X O / X O / X O / . .",
    "hane": ". a / X O / . . / . .",
    "turn": "X a / X O / X O / . . / . .",
    "crawl": "O O . / X a . / . . .",
    "push": "a O / X O / . . / . .",
    "block": "X a / . O / . O / . . / . .",
    "block_towards_edge": ". X / O a / . . / . .",
    "bump": "O a X / . . . / . . . / . . .",
    "clamp": "X O a / . . . / . . .",
    "peep": "O . O / . a . / . . . / . . .",
    "diagonal_attachment": "X . . / . a O / . . . / . . .",
    "attachment": "O a / . . / . .",
    "descent": "X / a / .",
    "extension": "X a / O . / . . / . .",
    "shoulder_hit": ". . . a / . . O . / . . . . / . . . .",
    "diagonal": ". a / X . / . . / . .",
    "cap": ". . . a / . . . . / . . . O / . . . . / . . . .",
    "one_space_jump": "a / . / X / . / .",
    "knights_move": "X . . / . . a / . . . / . . .",
    "two_space_extension": "X . . a / . . . . / . . . .",
    "two_space_jump": ". . . a / . . . . / . . . . / . . . X / . . . . / . . . .",
    "monkey_jump": ". O . . / X . . . / . . . a",
    "large_knights_move": "X . . . / . . . a / . . . . / . . . .",
    "three_space_extension": "X . . . a / . . . . . / . . . . .",
    "bamboo_joint": "X . X / X . a / . . . / . . .",
    "tigers_mouth": ". X . / X . a / . . . / . . .",
    "table": "X . a / . . . / X X . / . . . / . . .",
    "empty_triangle": "X . / X a / . . / . .",
}


def names(sketch, turns=0, mirrored=False, to_move=BLACK):
    if to_move == WHITE:
        sketch = sketch.translate(str.maketrans("XO", "OX"))
    part = np.array([row.split() for row in sketch.split("/")])
    cells = np.full((13, 13), ".")
    cells[-len(part) :, 2 : 2 + len(part[0])] = part
    cells = np.rot90(cells.T if mirrored else cells, turns)
    board, at = diagram("\n".join(map(" ".join, cells)), to_move)
    return [reason.kind for reason in names_of(board, [at["a"]])[0]]


@pytest.mark.parametrize("kind", NAMES)
def test_a_shape_has_its_name_whichever_way_it_faces_and_whoever_plays_it(kind):
    for turns in range(4):
        assert kind in names(EXAMPLES[kind], turns, mirrored=False, to_move=BLACK)
        assert kind in names(EXAMPLES[kind], turns, mirrored=True, to_move=WHITE)


@pytest.mark.parametrize(
    ("kind", "sketch"),
    [
        ("peep", "O O O / O . O / . a . / . . ."),  # connected anyway
        ("cut", "O O O O / O . . O / O X . O / a O O O / . . . ."),  # likewise
        ("solid_connection", "X X X / X O X / X a X / . . ."),  # a capture
        ("ponnuki", ". X . / X O X / O a O / . O . / . . ."),  # a ko
        ("empty_triangle", "X O / X a / . . / . ."),
        ("descent", "a / X / ."),
        ("cap", ". . . O / . . . . / . . . a / . . . . / . . . ."),  # from below
        ("one_space_jump", "a / O / X / . / ."),
    ],
)
def test_a_lookalike_does_not_get_the_name(kind, sketch):
    assert kind not in names(sketch)


def test_any_move_is_explained_by_its_name_however_unlikely_it_is():
    with Game(size=9, lineup="classic", visits=1) as game:
        game.play("A1", "E5")
        assert any("a one-space jump from A1" in line for line in game.why("A3"))
