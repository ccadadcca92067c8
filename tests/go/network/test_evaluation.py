from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from tiny_model import TinyModel

from moyo.games.base import Setup
from moyo.games.go.board import Board
from moyo.games.go.leaf import leaves_of
from moyo.games.go.points import PASS, point_at
from moyo_helpers.go.network.contract import Outputs
from moyo_helpers.go.network.evaluation import Evaluation
from moyo_helpers.go.network.features import OPPONENT_STONES, OWN_STONES
from moyo_helpers.go.network.runtime import load_network


class Echo:
    """Stands in for a network: each side owns its stones, and the policy likes their neighbours."""

    positions = 0

    def run(self, spatial, global_features):
        self.positions += len(spatial)
        stones = spatial[:, OWN_STONES] - spatial[:, OPPONENT_STONES]
        padded = np.pad(abs(stones), [(0, 0), (1, 1), (1, 1)])
        near = (
            padded[:, 2:, 1:-1] + padded[:, :-2, 1:-1] + padded[:, 1:-1, 2:] + padded[:, 1:-1, :-2]
        )
        policy = np.pad(near.reshape(len(near), -1), [(0, 0), (0, 1)])
        value, score = np.log(np.float32([0.6, 0.2, 0.2])), np.float32([5, 6, 7])
        return Outputs(policy, *(np.tile(each, (len(near), 1)) for each in (value, score)), stones)


def game(moves=12, width=7, height=7, rules="chinese", komi=7.5):
    random, board = np.random.default_rng(0), Board.empty(Setup("go", width, height, rules, komi))
    for _ in range(moves):
        board = board.play(random.choice(board.legal_moves()[1:]))
    return board


def evaluated(evaluation, boards):
    leaves = leaves_of(boards)
    evaluation(leaves)
    return leaves


def answers(evaluation, boards):
    return [
        (leaf.policy.tobytes(), leaf.win_rate, leaf.score, leaf.ownership.tobytes())
        for leaf in evaluated(evaluation, boards)
    ]


@pytest.mark.parametrize("symmetry", [None, *range(8)])
@pytest.mark.parametrize("height", [7, 4])
def test_answers_land_on_the_right_points_whichever_way_the_board_is_turned(symmetry, height):
    board = game(height=height)
    (leaf,) = evaluated(Evaluation(Echo(), symmetry), [board])
    weights = np.zeros_like(leaf.policy)
    for move in board.legal_moves():
        weights[move] = np.exp(move != PASS and sum(board[p] > 0 for p in board.neighbours(move)))
    np.testing.assert_allclose(leaf.policy, weights / weights.sum(), rtol=1e-3)
    owners = {point: 1 if side == board.to_move else -1 for point, side in board.pieces().items()}
    assert {point: owner for point, owner in enumerate(leaf.ownership) if owner} == owners


@pytest.mark.parametrize(("rules", "win_rate", "lead"), [("japanese", 0.7, 4), ("aga", 0.75, 5)])
def test_no_result_is_a_draw_where_the_rules_allow_one(rules, win_rate, lead):
    (leaf,) = evaluated(Evaluation(Echo()), [game(rules=rules)])
    assert (leaf.win_rate, leaf.score, leaf.score_spread) == pytest.approx((win_rate, lead, 7))


def test_only_the_latest_positions_are_remembered():
    network, (a, b, c) = Echo(), (game(moves) for moves in range(3))
    evaluation = Evaluation(network, remembered=2)
    for batch, total in [([a, b, a], 2), ([a], 2), ([c], 3), ([a], 3), ([b], 4)]:
        evaluated(evaluation, batch)
        assert network.positions == total


def test_the_same_stones_with_other_terms_or_history_are_another_position():
    network, empty = Echo(), game(0)
    a, b, c = (point_at(column, 2) for column in range(3))
    boards = [empty, game(0, komi=6.5), game(0, rules="aga"), game(0, 4, 6), game(0, 6, 4)]
    boards += [empty.play(a).play(b).play(c), empty.play(c).play(b).play(a)]
    evaluation = Evaluation(network)
    for board in boards:
        evaluated(evaluation, [board])
    assert network.positions == len(boards)


@pytest.mark.parametrize("precision", ["fp32", "int8"])
def test_an_answer_does_not_depend_on_its_batch_the_cache_or_other_threads(precision, tmp_path):
    file = TinyModel(width=32, blocks=["gpool_block"]).save(tmp_path / "net.bin")
    network, boards = load_network(file, precision=precision), list(game(30).history())
    alone = [answers(Evaluation(network, remembered=0), [board])[0] for board in boards]
    assert len(set(alone)) == len(boards)
    shared = Evaluation(network, remembered=20)
    with ThreadPoolExecutor(3) as pool:
        batches = pool.map(lambda start: answers(shared, boards[start:]), range(12))
        assert list(batches) == [alone[start:] for start in range(12)]


def test_the_bundled_network_answers_alike_alone_and_in_a_batch():
    network, boards = load_network(), list(game(20, 9, 9).history())
    alone = [answers(Evaluation(network), [board])[0] for board in boards]
    assert answers(Evaluation(network), boards) == alone
