import numpy as np
import pytest

from diagrams import diagram
from moyo import Memo
from moyo.games.go import BLACK, WHITE, Initiative
from moyo.games.go.points import POINTS, coordinates
from moyo_helpers.go.endgame.whole import count_boundaries

GOTE, SENTE, REVERSE_SENTE, DOUBLE_SENTE = Initiative

# Black plays at b, and White at w; or both at m.
TEXTBOOK = {
    "first-line hane and connection": (
        """
        X X X X X X O O O O O O
        . . . . . X O . . . . .
        . . . . X X O O . . . .
        . . . . X X O O . . . .
        . . . . . w b . . . . .
        """,
        (2, GOTE, GOTE),
    ),
    "the same, where White has a cutting point": (
        """
        X X X X X X O O O O O O
        . . . . . X O . . . . .
        . . . . . X O . . . . .
        . . . . X X O . . . . .
        . . . . X X O . . . . .
        . . . . . . m . . . . .
        """,
        (3, SENTE, REVERSE_SENTE),
    ),
    "the same, where both have": (
        """
        X X X X X X O O O O O O
        . . . . . X O . . . . .
        . . . . . X O . . . . .
        . . . . . X O . . . . .
        . . . . . X O . . . . .
        . . . . . w b . . . . .
        """,
        (4, DOUBLE_SENTE, DOUBLE_SENTE),
    ),
    "second-line hane and connection": (
        """
        X X X X X X X O O O O O O O
        . . . . . . X O . . . . . .
        X X X X X X X O O O O O O O
        . . . . . . w b . . . . . .
        . . . . . . . . . . . . . .
        """,
        (6, GOTE, GOTE),
    ),
    "closing a point": (
        """
        . . . X X X O . . .
        X X X X X X O O O O
        X X X X . m O O . .
        . . X X X X O . . .
        """,
        (1, GOTE, GOTE),
    ),
    "capturing two stones": (
        """
        . . . X X X O . . .
        X X X X X X O O O O
        X X X O O m O O . .
        . . X X X X O . . .
        """,
        (4, GOTE, GOTE),
    ),
}


def counted(board, memo=None, certainty=1.0):
    """With the left half Black's and the right half White's."""
    ownership = np.zeros(POINTS, np.float32)
    for point in board.points:
        left = coordinates(point)[0] < board.width // 2
        ownership[point] = {BLACK: 1, WHITE: -1}.get(board[point], certainty * (1 if left else -1))
    return count_boundaries(board, ownership, memo or Memo(), 8000)


@pytest.mark.parametrize("shape", TEXTBOOK)
def test_textbook_shapes_have_their_textbook_values(shape):
    picture, (points, *initiatives) = TEXTBOOK[shape]
    for side, name, initiative in zip((BLACK, WHITE), "bw", initiatives, strict=True):
        board, marks = diagram(picture, to_move=side)
        endgame, move = counted(board), marks.get(name) or marks["m"]
        assert endgame.boundaries[0].plays(side)[0].move == move
        (effect,) = endgame.effects(endgame, board, move)
        assert effect in endgame.advice
        assert (effect.reasons[0].kind, effect.reasons[0].amount) == (initiative.value, points)


def test_a_neutral_point_is_explained_but_not_advised():
    board, marks = diagram("""
        . . . X X O O . . .
        X X X X X n O O O O
        . . X X X X O . . .
    """)
    endgame = counted(board)
    assert not endgame.advice
    assert [each.reasons[0].kind for each in endgame.effects(endgame, board, marks["n"])] == [
        "neutral"
    ]


def test_nothing_is_said_where_the_ground_behind_is_nobodys():
    board, _ = diagram(TEXTBOOK["the same, where both have"][0])
    assert counted(board).boundaries and not counted(board, certainty=0.1).boundaries


def test_a_move_far_from_a_boundary_does_not_read_it_again():
    board, _ = diagram(TEXTBOOK["first-line hane and connection"][0])
    counted(board, first := Memo())
    counted(board.play(board.points[3 * board.width]), second := Memo(first.readings))
    assert (first.fresh, second.fresh, second.reused) == (1, 0, 1)
