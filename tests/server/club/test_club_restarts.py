"""The server and the bots as the commands that users run."""

import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from clubbing import PASSWORD, Person, play
from moyo import Game
from moyo.protocols.club.link import Refused
from waiting import PATIENCE

MOYO = [sys.executable, "-c", "from moyo_apps.cli import main; main()"]


@pytest.fixture
def start():
    with ExitStack() as stack:

        def started(*arguments):
            command = [*MOYO, *map(str, arguments)]
            process = stack.enter_context(subprocess.Popen(command, stdout=-1, text=True))
            stack.callback(process.kill)
            return process

        yield started


def serve(start, *more, port=0):
    process, said = start("serve", "--lineup", "random", "--port", port, *more), ""
    while "Moyo is at" not in said:
        line = process.stdout.readline()
        assert line, said
        said += line
    return process, int(re.search(r":(\d+)/", said)[1]), said


def test_after_a_kill_games_and_tournaments_go_on_and_nobody_pays_for_the_wait(start):
    process, port, _ = serve(start)
    place = f"127.0.0.1:{port}"
    with Person(place, "ann", PASSWORD, register=True) as ann, Person(place, "bob") as bob:
        number = ann.call(
            "organise", name="Cup", terms={"size": 5, "clock": "60s"}, games=1, size=2
        )
        for call in ("enter", "ready"):
            ann.call(call, **number), bob.call(call, **number)
        [table] = [each["table"] for each in ann.until("you", lambda you: you["tables"])["tables"]]
        ann.watch(table), play(table, (ann, bob), "C3 D4 B2")
        before = ann.until(move_number=3)
        process.kill(), process.wait()
        serve(start, port=port)
        ann.connect()
        waiting = ann.watch(table)
        assert (waiting["clock_runs"], waiting["away"]) == (False, [2])
        time.sleep(0.2)
        bob.connect()
        after = bob.watch(table)
        assert [step["move"] for step in after["steps"]] == ["C3", "D4", "B2"]
        assert (after["clocks"], after["seconds_used"]) == (before["clocks"], 0)
        assert bob.until("state")["clock_runs"]
        bob.call("resign", table=table)
        ended = ann.lobby("tournaments", 1, lambda entry: entry["stage"] == "finished")
        assert [row["points"] for row in ended["standings"]] == [1, 0]


def test_host_gives_the_owner_a_password_once(start):
    process, port, said = serve(start, "--host", "127.0.0.1")
    password = re.search(r"password (\S+)", said)[1]
    process.kill(), process.wait()
    assert "password" not in serve(start, "--host", "127.0.0.1", port=port)[2]
    with Person(f"127.0.0.1:{port}", "owner", password) as owner:
        assert owner.request("GET", "/api/games").is_success
    with Person(f"127.0.0.1:{port}", "ann") as ann, pytest.raises(Refused, match="owner"):
        ann.request("GET", "/api/games")


def test_bots_host_and_join_protected_games_through_a_crash_and_save_them(start, tmp_path):
    process, port, _ = serve(start)
    common = [
        "random",
        "--game",
        "othello",
        "--server",
        f"127.0.0.1:{port}",
        "--games",
        3,
        "--json",
    ]
    common += ["--game-password", "sesame"]
    host = start("bot", *common, "--name", "one", "--password", PASSWORD, "--register")
    visitor = start("bot", *common, "--name", "two", "--join", "one", "--out", tmp_path / "two")
    first = visitor.stdout.readline()
    process.kill(), process.wait()
    serve(start, port=port)
    played = [json.loads(line) for line in [first, *visitor.stdout]]
    assert (visitor.wait(PATIENCE), host.wait(PATIENCE)) == (0, 0)
    assert [each["table"] for each in played] == [1, 2, 3]
    with Game("othello", lineup="random") as game:
        game.load(played[-1]["record"])
        assert game.position.over and {*game.record.players} == {"one", "two"}


def test_bots_play_a_tournament_out_and_count_their_games(start, server):
    ann = server.guest("ann")
    ann.call("organise", name="Cup", terms={"size": 4, "clock": "60s+1s"}, size=2)
    common = ["random", "--server", server.address, "--tournament", "cup"]
    bots = [start("bot", *common, "--name", name) for name in ("one", "two")]
    assert [len(bot.stdout.readlines()) for bot in bots] == [2, 2]
    assert [bot.wait(PATIENCE) for bot in bots] == [0, 0]
    assert sum(row["points"] for row in ann.lobby("tournaments", 1)["standings"]) == 2
