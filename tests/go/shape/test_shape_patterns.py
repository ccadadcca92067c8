from itertools import islice

import numpy as np
import pytest

from diagrams import diagram
from moyo import Game
from moyo.errors import MoyoError
from moyo.games.go import BLACK, GO, PASS, WHITE
from moyo.games.go.leaf import leaves_of
from moyo.games.go.records import read_records
from moyo.kernels import allocate
from moyo_apps.train.go.shape import train_shape
from moyo_helpers.go.shape.diamonds import ALONE, Diamonds, lay_out, walk
from moyo_helpers.go.shape.prior import BUNDLED, Model, Prior


@pytest.fixture(scope="module")
def model():
    return Model.load(BUNDLED)


def policy_of(model, board):
    Prior(model)(leaves := leaves_of([board]))
    return leaves.policy[0]


def test_a_corner_has_the_same_diamonds_whichever_way_it_faces_and_whoever_is_to_move(model):
    cells = np.full((19, 19), ".")
    cells[3, 3], cells[2, 5], cells[5, 2] = "X", "O", "a"
    found = set()
    for way, colours, to_move in ((cells, "XO", BLACK), (cells.T, "OX", WHITE)):
        for turns in range(4):
            picture = "\n".join(map(" ".join, np.rot90(way, turns)))
            board, at = diagram(picture.translate(str.maketrans("XO", colours)), to_move)
            lay_out(diamonds := allocate(Diamonds), board.grid())
            walk(diamonds, model.checks, ALONE, at["a"], at["a"])
            found.add(tuple(diamonds.slots[: diamonds["count"]]))
    (slots,) = found
    assert len(set(slots)) == 9


def test_the_prior_runs_from_atari_unless_there_is_a_ladder(model):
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
        priors[breaker] = policy_of(model, board.play(at["b"]))[at["a"]]
    assert priors["."] < priors["X"] / 5


def test_the_patterns_guess_more_than_a_third_of_professional_moves(model, data):
    guessed = []
    for record in islice(read_records(data / "go/scored/pro.sgf"), 4):
        board = GO.start(record.setup)
        for node in record.line()[1:]:
            later = board.after(node.step)
            guessed.append(policy_of(model, board).argmax() == later.last_move)
            board = later
    assert np.mean(guessed) > 0.38


def test_shape_advises_the_likeliest_moves_by_name():
    with Game(lineup="classic", visits=1) as game:
        game.play("Q16", "R17", "R16", "Q17")
        shape = game["shape"]
    best = max(shape.advice, key=lambda rated: rated.value)
    assert GO.point_name(best.move) in ("P16", "P17", "O17")
    assert best.move == shape.chances.argmax()
    assert any(rated.reasons for rated in shape.advice)
    assert not list(shape.effects(shape, game.position, PASS))


def test_training_learns_the_moves_that_it_is_shown(tmp_path):
    (tmp_path / "pro-9x9.sgf").write_text("(;SZ[9];B[ee];W[aa])\n" * 400)
    train_shape(tmp_path, tmp_path / "patterns.npz", 400, 1000, 0)
    trained, board = Model.load(tmp_path / "patterns.npz"), GO.start(GO.setup(9))
    first = policy_of(trained, board).argmax()
    assert GO.point_name(first) == "E5"
    second = policy_of(trained, board.play(first)).argmax()
    assert GO.point_name(second) in ("A1", "A9", "J1", "J9")
    assert trained.checks.any()


def test_a_file_that_is_not_patterns_is_refused(tmp_path, model):
    (tmp_path / "text.npz").write_text("weights")
    (tmp_path / "cut.npz").write_bytes(BUNDLED.read_bytes()[:5000])
    np.savez(
        tmp_path / "short.npz",
        weights=np.zeros(3, np.int8),
        checks=model.checks[:4],
        keenness=model.keenness,
    )
    np.savez(
        tmp_path / "full.npz",
        weights=model.weights,
        checks=model.checks | 1,
        keenness=model.keenness,
    )
    for name in ("text", "cut", "absent", "short", "full"):
        cause = {"text": "is not", "cut": "is not", "absent": "cannot read"}.get(name, "rebuild")
        with pytest.raises(MoyoError, match=cause):
            Model.load(tmp_path / f"{name}.npz")
