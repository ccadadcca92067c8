import numpy as np
import pytest
from search_rig import empty, play_out, playouts, think
from test_search_endings import FINISHED

from diagrams import diagram
from moyo import Effort, Game, MoyoError
from moyo.games.go import PASS, parse_point

BEST, FAIR, POOR = map(parse_point, ("E5", "D4", "C3"))


def opinionated(leaves):
    leaves.policy[:] = 1e-5
    leaves.policy[:, [BEST, FAIR, POOR]] = 0.8, 0.19, 0.01
    leaves.win_rate = 0.5


def test_lower_levels_stray_more_often_but_never_into_absurd_moves():
    strays = []
    for level in (1, 4, 9):
        moves = [
            think(empty(), opinionated, Effort(visits=2), level=level, seed=seed).move
            for seed in range(60)
        ]
        assert set(moves) <= {BEST, FAIR, POOR}
        strays.append(np.not_equal(moves, BEST).sum())
    assert strays[0] > strays[1] > strays[2] == 0


def test_a_level_caps_the_effort():
    visits = [think(empty(), opinionated, Effort(visits=500), level=n).visits for n in (8, 9, 10)]
    assert visits[0] < visits[1] < visits[2] == 500


def test_the_weakest_level_still_finishes_a_game_properly():
    assert think(diagram(FINISHED)[0], level=1).move == PASS
    assert play_out(empty(7), playouts, Effort(visits=100), level=1).move_number > 15


@pytest.mark.parametrize("level", [0, 11, "easy"])
def test_a_level_that_does_not_exist_is_refused(level):
    with pytest.raises(MoyoError, match=r"move\.level"):
        Game(lineup="classic", options={"move.level": level})
