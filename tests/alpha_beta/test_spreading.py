"""Sharing a search with a cluster. The real one is on the loopback interface."""

import os
import threading

import pytest

from clusters import dask_cluster
from moyo import Candidate, Choice, Game, MoyoError
from moyo.lab.spreading import Collector, Spread

SECONDS = 1.0
PLUGIN = '''
import os, time
from pathlib import Path
from moyo import Budget, Candidate, Choice, Position, implements

@implements(Choice)
def highest(position: Position, budget: Budget, home: int = 0, brake: str = "") -> Choice:
    """At home it takes the lowest move. A worker sees further, and takes the highest."""
    moves = [move for move in position.legal_moves() if move not in budget.effort.avoid]
    while os.getpid() == home and not budget.spent():
        time.sleep(0.005)
    while max(position.legal_moves()) in moves and os.getpid() != home and Path(brake).exists():
        time.sleep(0.005)
    move = min(moves) if os.getpid() == home else max(moves)
    return Choice(move, (Candidate(move, 1, move / 100),), move / 100, visits=1)
'''


def choice_of(move, win_rate):
    return Choice(move, (Candidate(move, 10, win_rate),), win_rate, visits=10)


def collector_of(*shares):
    collector = Collector()
    for share in shares:
        collector.expect(frozenset(share))
    return collector


def test_the_best_finished_share_wins_and_a_deeper_look_replaces_our_own():
    collector = collector_of({1, 2}, {3, 4})
    collector.receive(frozenset({1, 2}), choice_of(2, 0.4))
    collector.receive(frozenset({3, 4}), choice_of(3, 0.5))
    choice = collector.decide(choice_of(1, 0.9))
    assert (choice.move, choice.win_rate, choice.visits) == (3, 0.5, 30)


def test_our_own_search_stands_in_for_a_late_share_with_a_notice(caplog):
    collector = collector_of({1, 2}, {3, 4})
    collector.receive(frozenset({3, 4}), choice_of(3, 0.5))
    assert collector.decide(choice_of(1, 0.6)).move == 1
    assert "1 of 2 workers were late" in caplog.text
    collector.receive(frozenset({1, 2}), choice_of(2, 0.99))
    assert collector.decide(choice_of(1, 0.6)).move == 1


def test_a_fixed_number_of_visits_cannot_be_spread():
    with Game("othello", lineup="random", visits=9) as game, pytest.raises(MoyoError, match="time"):
        Spread(game.engine, "tcp://127.0.0.1:1")


def test_play_goes_on_past_a_slow_worker_a_lost_one_and_the_loss_of_all(tmp_path, caplog):
    plugin, brake = tmp_path / "far_sighted.py", tmp_path / "brake"
    plugin.write_text(PLUGIN)
    options = {"move.home": os.getpid(), "move.brake": str(brake)}
    with (
        dask_cluster(tmp_path, workers=2) as (address, workers),
        Game(
            "othello",
            lineup="random",
            plugins=[plugin],
            use={"move": "highest"},
            options=options,
            time=SECONDS,
        ) as game,
    ):
        Spread(game.engine, address)
        game.engine.prepare()

        def rank_of_next_move():
            """From the highest."""
            caplog.clear()
            legal = sorted(game.position.legal_moves(), reverse=True)
            move = game.engine.think(game.position)[Choice].move
            game.play(move)
            return legal.index(move) if move != legal[-1] else "ours"

        assert (rank_of_next_move(), caplog.text) == (0, "")

        brake.touch()
        assert rank_of_next_move() == 1
        assert "1 of 2 workers were late" in caplog.text
        threading.Timer(SECONDS / 4, brake.unlink).start()  # its answer comes during the next move
        assert rank_of_next_move() == 0

        workers[0].kill()
        assert 0 in (rank_of_next_move() for _ in range(4))  # its survivor takes all the moves

        workers[1].kill()
        workers[1].wait()
        assert rank_of_next_move() == "ours"
        assert "this machine" in caplog.text
