import threading
from types import SimpleNamespace

import pytest
from gtp_client import PLUGIN, Client

from moyo.blackboard.hooks import import_file
from moyo.games.go import BLACK
from moyo.protocols.gtp import session


@pytest.fixture
def gtp():
    return Client(plugins=[PLUGIN], use={"move": "thinker"}, options={"move.patient": False})


def effort_for(gtp, commands):
    gtp(commands)
    return import_file(PLUGIN).EFFORTS[-1]


@pytest.mark.parametrize(
    ("settings", "least", "most"),
    [
        ("name", 1, 1),
        ("time_settings 300 10 0", 1, 1),  # no limit
        ("kgs-time_settings none; time_left b 0 0", 1, 1),
        ("time_settings 300 0 0", 5, 15),
        ("time_settings 300 0 0; time_left b 3 0", 0, 0.1),
        ("time_left b 300 0", 5, 15),
        ("time_settings 0 100 10; time_left b 30 5", 5, 6),  # five stones
        ("kgs-time_settings canadian 60 100 10; time_left b 30 5", 5, 6),
        ("kgs-time_settings byoyomi 60 30 5; time_left b 30 5", 25, 29),  # five periods
        ("kgs-time_settings byoyomi 60 30 5; time_left b 0 0", 25, 29),
        ("kata-time_settings fischer-capped 60 10 120 -1", 10, 15),
        ("kata-time_settings fischer-capped 60 10 -1 2", 1, 1.9),
    ],
)
def test_a_move_gets_its_share_of_the_clock(gtp, settings, least, most):
    assert least <= effort_for(gtp, f"{settings}; genmove b").seconds <= most


def test_without_time_left_the_engine_runs_the_clock_into_overtime(gtp, monkeypatch):
    efforts = import_file(PLUGIN).EFFORTS
    efforts.clear()
    spent = SimpleNamespace(monotonic=lambda: sum(effort.seconds + 0.02 for effort in efforts))
    monkeypatch.setattr(session, "time", spent)
    gtp("time_settings 5 6 3")
    truth = gtp.session.control.start()
    for _ in range(12):
        truth = truth.after(effort_for(gtp, "genmove b").seconds + 0.02)
        assert not truth.flagged
    assert truth.main == 0
    assert gtp.session.clocks[BLACK].time_left == pytest.approx(truth.time_left)
    assert gtp.game.tree.node.time_left == pytest.approx(truth.time_left)
    gtp("clear_board")
    assert gtp.session.clock(BLACK).main == 5


def test_servers_that_remove_nothing_get_a_clean_up(gtp):
    assert not effort_for(gtp, "genmove b").clean_up
    assert effort_for(gtp, "kgs-genmove_cleanup b").clean_up
    assert effort_for(gtp, "cgos-opponent_name someone; genmove b").clean_up


def test_only_thinking_and_a_short_clock_wait_for_the_compiler(gtp, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(gtp.game.engine, "prepare", compiled.wait)
    gtp("name; list_commands; boardsize 9; komi 6; clear_board; time_settings 600 0 0; play b A1")
    assert gtp.session.preparation.is_running
    threading.Timer(0.05, compiled.set).start()
    gtp.session.answer("time_settings", ["10", "0", "0"])
    assert not gtp.session.preparation.is_running
