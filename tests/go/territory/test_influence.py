import numpy as np
import pytest

from moyo import Engine, Lineup
from moyo.games.base import Edit
from moyo.games.go import BLACK, GO, WHITE, Influence, parse_point

SIDE = "Q4 Q10 Q16 K16"  # Black's


@pytest.fixture(scope="module")
def engine():
    with Engine(Lineup.load("classic"), threads=1) as made:
        yield made


def set_up(black, white, to_move=BLACK):
    stones = [(parse_point(name), BLACK) for name in black.split()]
    stones += [(parse_point(name), WHITE) for name in white.split()]
    return GO.start(GO.setup(19)).after(Edit(tuple(stones), to_move))


def kinds(engine, board, name):
    move = parse_point(name)
    before, after = (engine.blackboard.get(Influence, each) for each in (board, board.play(move)))
    return [rated.reasons[0].kind for rated in before.effects(after, board, move)]


def test_influence_fades_with_distance_and_is_the_same_for_both_colours(engine):
    found = engine.blackboard.get(Influence, set_up("Q16", "D4"))
    along = [found.black[parse_point(name)] for name in ("P16", "O16", "N16", "M16")]
    assert along == sorted(along, reverse=True)
    assert along[-1] > 0
    np.testing.assert_allclose(found.black, found.white[::-1], atol=1e-3)
    assert found.frameworks == ()


def test_a_dead_stone_radiates_for_its_captor(engine):
    board = set_up("C1 C2 C3 C4 B4 A4 B3 B1", "A2 Q16")
    found = engine.blackboard.get(Influence, board)
    assert found.black[parse_point("A3")] > 0.8


def test_stones_along_a_side_make_a_framework_with_a_key_point_on_its_border(engine):
    found = engine.blackboard.get(Influence, set_up(SIDE + " Q7 Q13", "D4 D16 K4"))
    (framework,) = found.frameworks
    assert framework.colour == BLACK
    assert found.at(parse_point("R11")) == framework
    assert 20 < framework.size < len(framework.points)
    (rated,) = found.advice
    assert rated.reasons[0].kind == "enlarges"
    assert found.draw().labels == {framework.heart: f"{framework.size:.0f}"}


@pytest.mark.parametrize(
    ("to_move", "move", "expected"),
    [(BLACK, "O10", ["enlarges"]), (WHITE, "R12", ["invades"]), (WHITE, "C10", [])],
)
def test_a_move_is_described_by_what_it_does_to_a_framework(engine, to_move, move, expected):
    assert kinds(engine, set_up(SIDE + " Q7 Q13", "D4 D16 K4", to_move), move) == expected
