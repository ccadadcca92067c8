import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest
from known_shapes import (
    BENT_FOUR,
    BULKY_FIVE,
    SEKI_IN_AN_EYE,
    SEKI_WITH_EYES,
    SEKI_WITHOUT_EYES,
    STRAIGHT_BENT_FOUR,
)

from diagrams import diagram
from moyo.errors import MoyoError
from moyo.games.base import Turn
from moyo.games.go import BLACK, GO, PASS, WHITE
from moyo.games.go.leaf import leaves_of
from moyo.games.go.points import STRIDE
from moyo.games.go.records import read_records
from moyo.games.go.scoring import count
from moyo_apps.train.playouts import train_playouts
from moyo_helpers.go.playouts.evaluation import Evaluation
from moyo_helpers.go.playouts.prior import BUNDLED, load_weights

GIVEN = ["grid", "legal", "recent", "earlier", "passes", "komi", "seed"]


@pytest.fixture(scope="module")
def evaluate():
    return Evaluation(load_weights(BUNDLED))


def samples(board, number=200):
    leaves = leaves_of([board]).repeat(number)
    leaves.seed += np.arange(number)
    return leaves


def survival(evaluate, board, stone):
    """The share of playouts after which the stone's point is its player's."""
    evaluate(leaves := samples(board))
    return np.mean(leaves.ownership[:, stone] == (1 if board[stone] == board.to_move else -1))


def likeliest(evaluate, board):
    evaluate(leaves := leaves_of([board]))
    return leaves.policy[0].argmax()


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


def test_the_prior_runs_from_atari_unless_there_is_a_ladder(evaluate):
    picture = """
        . . . . . . . . . . .
        . . . . . . . . {} . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .
        . . . b . . . . . . .
        . . O X a . . . . . .
        . . . O O . . . . . .
        . . . . . . . . . . .
        . . . . . . . . . . .
    """
    priors = {}
    for breaker in ".X":
        board, at = diagram(picture.format(breaker), WHITE)
        evaluate(leaves := leaves_of([board.play(at["b"])]))
        priors[breaker] = leaves.policy[0, at["a"]]
    assert priors["X"] > 0.15
    assert priors["."] < priors["X"] / 5


def test_the_prior_guesses_more_than_a_quarter_of_strong_players_moves(evaluate, data):
    guessed = []
    for record in islice(read_records(data / "go/scored/pro.sgf"), 3):
        board = GO.start(record.setup)
        for node in record.line()[1:]:
            if isinstance(node.step, Turn):
                guessed.append(likeliest(evaluate, board) == node.step.move)
            board = board.after(node.step)
    assert np.mean(guessed) > 0.25


def test_training_learns_the_moves_that_it_is_shown(tmp_path):
    (tmp_path / "pro-9x9.sgf").write_text("(;SZ[9];B[ee];W[aa])\n" * 400)
    train_playouts(tmp_path, tmp_path / "prior.npz", 400, 2, 0)
    trained, board = Evaluation(load_weights(tmp_path / "prior.npz")), GO.start(GO.setup(9))
    assert GO.point_name(first := likeliest(trained, board)) == "E5"
    assert GO.point_name(likeliest(trained, board.play(first))) in ("A1", "A9", "J1", "J9")


def test_a_file_that_is_not_weights_is_refused(tmp_path):
    (tmp_path / "text.npz").write_text("weights")
    np.savez(tmp_path / "short.npz", weights=np.zeros(3, np.int8))
    for name, problem in (("text", "cannot read"), ("absent", "cannot read"), ("short", "rebuild")):
        with pytest.raises(MoyoError, match=problem):
            load_weights(tmp_path / f"{name}.npz")
