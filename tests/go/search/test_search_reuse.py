import logging

import numpy as np
import pytest
from search_rig import empty, indifferent, playouts, think

from moyo import Effort, Game, State, implements
from moyo.blackboard.codec import unpack
from moyo.games.go import Evaluator, Leaves
from moyo.kernels import dtype_of
from moyo_helpers.go.search.reuse import Grove, Saved
from moyo_helpers.go.search.tree import Edge

LIVE = Effort(seconds=60, visits=400)


@implements(Evaluator.evaluate)
def lopsided(leaves: Leaves) -> None:
    leaves.policy[:] = np.arange(leaves.policy.shape[1]) % 7**2.0
    leaves.policy **= 8
    leaves.win_rate = leaves.grid.hash % 100 / 250 + 0.3


def inherited(choice):
    return sum(candidate.visits for candidate in choice.candidates) + 1 - choice.visits


def moves_of(game, count):
    choices = []
    for _ in range(count):
        choices.append(game.hint())
        game.genmove()
    assert any(inherited(choice) > 0 for choice in choices)
    return [choice.candidates for choice in choices]


@pytest.mark.parametrize("evaluator", ["playouts", lopsided])
def test_a_resumed_or_taken_back_game_continues_exactly(evaluator, tmp_path):
    terms = {"size": 7, "lineup": "classic", "use": {"evaluator": evaluator}, "visits": 200}
    with Game(seed=3, **terms) as game:
        whole = moves_of(game, 8)
    with Game(seed=3, file=tmp_path / "game.moyo", **terms) as game:
        moves_of(game, 4)
        game.hint(LIVE._replace(threads=2))
        game.play("pass")
        game.genmove()
        game.undo(2)
        assert moves_of(game, 2) == whole[4:6]
    with Game(file=tmp_path / "game.moyo", **terms) as game:
        assert moves_of(game, 2) == whole[6:]


@pytest.mark.parametrize("evaluate", [playouts, indifferent])
def test_what_is_saved_for_a_position_is_small(evaluate):
    state = State()
    think(empty(19), evaluate, Effort(visits=1500), state=state)
    assert 5_000 < len(state.packed) < 65_000


def test_a_damaged_saved_tree_is_dropped_with_a_notice(caplog):
    board, state = empty(5), State()
    later = board.play(think(board, state=state).move)
    saved = unpack(state.packed, Saved)
    assert inherited(think(later, state=State(saved, (later.step,)))) > 0
    edges = np.frombuffer(saved.edges, dtype_of(Edge)).copy()
    edges["child"][0] = 10**6
    for damaged in (saved._replace(edges=edges.tobytes()), saved._replace(nodes=b"junk")):
        caplog.clear()
        with caplog.at_level(logging.WARNING, "moyo"):
            assert inherited(think(later, state=State(damaged, (later.step,)))) == 0
        assert "damaged" in caplog.text


def test_the_live_tree_serves_the_same_position_and_those_that_follow():
    board, grove = empty(5), Grove()
    think(board, effort=LIVE, grove=grove)
    again = think(board, effort=LIVE, grove=grove)
    assert inherited(again) == 399
    best = again.candidates[0]
    later = board.play(best.line[0]).play(best.line[1])
    assert 0 < inherited(think(later, effort=LIVE, grove=grove)) < best.visits
    assert inherited(think(board, effort=LIVE, grove=grove)) == 0


def test_the_live_tree_does_not_serve_a_side_that_moves_out_of_turn():
    board, grove = empty(5), Grove()
    move = think(board, effort=LIVE, grove=grove).move
    later = board.play(move).with_turn(board.to_move)
    assert inherited(think(later, effort=LIVE, grove=grove)) == 0


def test_the_live_tree_is_dropped_when_the_evaluator_is_swapped():
    with Game(size=5, lineup="classic", plugins=[lopsided]) as game:
        game.genmove(LIVE)
        assert inherited(game.hint(LIVE)) > 0
        game.genmove(LIVE)
        game.use({"evaluator": "lopsided"})
        assert inherited(game.hint(LIVE)) == 0


def test_a_search_that_is_abandoned_leaves_nothing_behind():
    board, grove, calls = empty(5), Grove(), []

    def interrupted(leaves):
        calls.append(len(leaves))
        if len(calls) > 10:
            raise SystemExit
        playouts(leaves)

    think(board, effort=LIVE, grove=grove)
    with pytest.raises(SystemExit):
        think(board, interrupted, LIVE, grove=grove)
    assert think(board, effort=LIVE, grove=grove).visits == 400
    tree, _ = grove.take(("", False), board)
    assert not tree.nodes["pending"].any()
