import numpy as np
import pytest
from search_rig import empty, think

from moyo import Effort
from moyo.games.go import BLACK, PASS, parse_point

LIKELY, UNLIKELY = parse_point("C3"), parse_point("G7")


def preferring_the_unlikely_move_by(margin):
    def evaluate(leaves):
        is_root = leaves.grid.hash == 0
        leaves.policy[:] = np.where(is_root, 0, 1)[:, None]
        leaves.policy[:, PASS] = 0
        leaves.policy[:, LIKELY], leaves.policy[:, UNLIKELY] = 0.9 * is_root, 0.1 * is_root
        for_black = 0.5 + margin * (leaves.grid.colour[:, UNLIKELY] == BLACK)
        leaves.win_rate = np.where(leaves.grid.to_move == BLACK, for_black, 1 - for_black)

    return evaluate


@pytest.mark.parametrize(("margin", "move"), [(0.015, LIKELY), (0.04, UNLIKELY)])
def test_an_unlikely_move_must_be_clearly_better_to_be_played(margin, move):
    choice = think(empty(), preferring_the_unlikely_move_by(margin), Effort(visits=200))
    assert max(choice.candidates[:2], key=lambda each: each.win_rate).move == UNLIKELY
    assert choice.move == move


def test_a_position_reached_by_two_orders_of_moves_is_asked_about_in_the_same_way():
    asked = []

    def evaluate(leaves):
        leaves.policy[:], leaves.win_rate = 0, 0.5
        leaves.policy[:, [parse_point(name) for name in ("B2", "B8", "H2", "H8", "E5")]] = 1
        pasts = ((leaf.recent.tobytes(), leaf.earlier.tobytes()) for leaf in leaves)
        asked.extend(zip(leaves.grid.hash, pasts, strict=True))

    think(empty(), evaluate, Effort(visits=120))
    assert len(set(asked)) == len(dict(asked)) < 0.8 * len(asked)
