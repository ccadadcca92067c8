"""A real Dask scheduler and two workers, all on the loopback interface."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from lab_jobs import are_gone, eventually

from moyo import lab

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
GAMES = 20


def test_a_match_survives_the_loss_of_a_worker_and_ships_its_plugin(tmp_path):
    plugin, folder, card = tmp_path / "far_away.py", tmp_path / "run", tmp_path / "scheduler.json"
    plugin.write_text(Path(__file__).with_name("lab_players.py").read_text())
    with ExitStack() as stack:

        def start(role, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *arguments]
            process = subprocess.Popen(command, cwd=tmp_path / "..", stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0", "--scheduler-file", card)
        eventually(lambda: card.exists() and card.read_text().strip().endswith("}"))
        address = json.loads(card.read_text())["address"]

        def worker():
            return start("worker", address, "--nthreads", "1", "--no-nanny")

        def children(process):
            return [child.pid for child in psutil.Process(process.pid).children(recursive=True)]

        victim, survivor = worker(), worker()
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        slow = "random --use move=scripted --set move.seconds=0.05"
        running = stack.enter_context(ThreadPoolExecutor(1)).submit(
            lab.match, slow, slow, size=9, rules="tromp-taylor", games=GAMES,
            plugins=[plugin], cluster=address, out=folder, progress=False,
        )  # fmt: skip
        eventually(lambda: running.done() or any(folder.glob("games/*")))
        plugin.unlink()  # from here on, workers have only what was sent to them
        for pid in children(survivor)[1:]:  # so that it must load the plugin again
            os.kill(pid, 9)
        orphans = eventually(lambda: running.done() or children(victim))
        assert not running.done()
        victim.kill()
        [tally] = running.result(timeout=120).pairings
        assert (tally.games, tally.failed) == (GAMES, 0)
        assert len(list(folder.glob("games/*.sgf"))) == GAMES
        eventually(lambda: are_gone(orphans) and are_gone(children(survivor)), seconds=10)
