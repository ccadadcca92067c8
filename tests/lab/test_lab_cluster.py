"""A real Dask scheduler and two workers, all on the loopback interface."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
from lab_jobs import are_gone

from clusters import dask_cluster
from moyo import lab
from waiting import eventually

GAMES = 20


def test_a_match_survives_the_loss_of_a_worker_and_ships_its_plugin(tmp_path):
    plugin, folder = tmp_path / "far_away.py", tmp_path / "run"
    plugin.write_text(Path(__file__).with_name("lab_players.py").read_text())
    with ExitStack() as stack:
        address, (victim, survivor) = stack.enter_context(dask_cluster(tmp_path, workers=2))

        def children(process):
            return [child.pid for child in psutil.Process(process.pid).children(recursive=True)]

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
