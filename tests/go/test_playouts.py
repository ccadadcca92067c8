import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from diagrams import diagram
from known_shapes import (
    BENT_FOUR,
    BULKY_FIVE,
    SEKI_IN_AN_EYE,
    SEKI_WITH_EYES,
    SEKI_WITHOUT_EYES,
    STRAIGHT_BENT_FOUR,
)
from moyo.games.go import BLACK, GO, PASS, WHITE
from moyo.games.go.leaf import leaves_of
from moyo.games.go.points import STRIDE
from moyo.games.go.scoring import count
from moyo_modules.go.playouts import local, play_out
from moyo_modules.go.shape import diamonds

GIVEN = ["grid", "legal", "recent", "earlier", "passes", "komi", "seed"]


@pytest.fixture(scope="module")
def evaluate():
    patterns = diamonds()
    return partial(play_out, playouts=local(patterns), patterns=patterns)


def samples(board, number=200):
    leaves = leaves_of([board]).repeat(number)
    leaves.seed += np.arange(number)
    return leaves


def survival(evaluate, board, stone):
    """The share of playouts after which the stone's point is its player's."""
    evaluate(leaves := samples(board))
    return np.mean(leaves.ownership[:, stone] == (1 if board[stone] == board.to_move else -1))


@pytest.mark.parametrize("size", [2, 3, (2, 19), (19, 2), (7, 4), 9, 19])
def test_a_leaf_is_filled_in_consistently_and_what_is_given_is_left_alone(evaluate, size):
    boards = list(GO.random_game(GO.setup(size), random.Random(1), 400))[::7]
    leaves = leaves_of(boards)
    before = leaves.copy()
    evaluate(leaves)
    assert all((leaves[field] == before[field]).all() for field in GIVEN)
    assert ((leaves.policy > 0) == (leaves.legal == 1)).all()
    assert np.allclose(leaves.policy.sum(1), 1, atol=1e-4)
    komi = np.where(leaves.grid.to_move == BLACK, -7.5, 7.5)
    assert (leaves.score == leaves.ownership.sum(1) + komi).all()
    assert (leaves.win_rate == (leaves.score > 0)).all()
    assert leaves.has_played.all()
    assert not leaves.played[:, [p for p in range(STRIDE**2) if p not in boards[0]]].any()


def test_a_playout_depends_only_on_its_seed_whatever_the_thread_or_batch(evaluate):
    together, apart = samples(GO.start(GO.setup(9)), 64), samples(GO.start(GO.setup(9)), 64)
    evaluate(together)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(evaluate, [apart[start : start + 2] for start in range(62, -1, -2)]))
    assert (together == apart).all()
    assert len({played.tobytes() for played in together.played}) == 64


@pytest.mark.parametrize("to_move", [BLACK, WHITE])
@pytest.mark.parametrize("picture", [SEKI_WITHOUT_EYES, SEKI_WITH_EYES, SEKI_IN_AN_EYE])
def test_a_seki_survives_every_playout(evaluate, picture, to_move):
    board, at = diagram(picture, to_move)
    assert survival(evaluate, board, at["b"]) == survival(evaluate, board, at["w"]) == 1


@pytest.mark.parametrize("to_move", [BLACK, WHITE])
def test_a_bulky_five_dies(evaluate, to_move):
    board, at = diagram(BULKY_FIVE, to_move)
    assert survival(evaluate, board, at["w"]) < 0.2


def test_a_straight_four_lives(evaluate):
    board, at = diagram("""
        . . . . Ow X .
        O O O O O  X X
        X X X X X  X .
    """)
    assert survival(evaluate, board, at["w"]) > 0.9


@pytest.mark.parametrize("picture", [BENT_FOUR, STRAIGHT_BENT_FOUR])
@pytest.mark.parametrize(("rules", "survives"), [("japanese", 0), ("chinese", 1)])
def test_bent_four_in_the_corner_dies_under_territory_rules(evaluate, picture, rules, survives):
    board, at = diagram(picture, rules=rules)
    assert survival(evaluate, board, at["w"]) == pytest.approx(survives, abs=0.1)


@pytest.mark.parametrize("rules", ["chinese", "japanese", "tromp-taylor"])
def test_after_two_passes_the_score_is_the_count(evaluate, rules):
    neutral = "O" if rules == "chinese" else "."
    board, at = diagram(
        f"""
        .  X . X {neutral} O .
        Od . X X O O O
        X  X X X O . .
        .  X . X O O O
        """,
        rules=rules,
        komi=0.5,
    )
    board = board.play(PASS).play(PASS)
    evaluate(leaves := samples(board, 20))
    assert set(leaves.score) == {count(board, [at["d"]]).lead}


def test_playouts_usually_connect_against_a_peep(evaluate):
    board, at = diagram(
        """
        . . . . . . .
        . . . . . . .
        . . . X . . .
        . . h a . . .
        . . . X . . .
        . . . . . . .
        . . . . . . .
        """,
        WHITE,
    )
    evaluate(leaves := samples(board.play(at["h"]), 600))
    assert (leaves.played[:, at["a"]] == BLACK).mean() > 0.6
