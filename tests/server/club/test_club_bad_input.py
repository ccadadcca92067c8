"""A damaged database, odd calls, and clients that meet something other than Moyo."""

import asyncio
import base64
import json
import sqlite3
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from clubbing import play, sit_down
from moyo import MoyoError, RemoteGame
from moyo.protocols.club.link import Link, Refused
from moyo_apps.server.club.club import Club
from mutations import damaged, mutants


def test_a_damaged_database_is_refused_or_the_server_starts_without_what_is_lost(server, tmp_path):
    ann, bob = server.account("ann"), server.account("bob")
    play(sit_down(ann, bob, clock="5m"), (ann, bob), "B2 C3")
    ann.call("organise", name="cup")
    with closing(sqlite3.connect(tmp_path / "server.sqlite")) as database:
        content = database.serialize()

    async def live_games(path):
        async with (club := Club(server.club.house, path)).running():
            return len(club.live)

    counts = []
    for number, copy in enumerate(damaged(content, 60)):
        (path := tmp_path / f"{number}.sqlite").write_bytes(copy)
        with suppress(MoyoError):
            counts.append(asyncio.run(live_games(path)))
    assert set(counts) == {0, 1}


@pytest.mark.parametrize(("status", "body"), [(200, b"<html>"), (200, b"{}"), (404, b"[]")])
def test_a_client_says_when_another_program_answers(status, body):
    class Stranger(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Stranger) as stranger:
        address = f"http://127.0.0.1:{stranger.server_port}"
        for connect in (lambda: RemoteGame(address), lambda: Link(address, "ann")):
            threading.Thread(target=stranger.handle_request, daemon=True).start()
            with pytest.raises(MoyoError, match="is not this Moyo"):
                connect()


def test_an_argument_that_cannot_be_sent_is_not_blamed_on_the_server(server):
    with Link(server.address, "ann") as link, pytest.raises(TypeError, match="not JSON"):
        link.call("legal", table={1})


def test_a_saved_game_with_a_free_handicap_can_be_offered_and_played(pair):
    content = base64.b64encode(b"(;SZ[5]HA[2]AB[aa][bc];W[dd])").decode()
    table = sit_down(*pair, saved={"content": content})
    assert pair[0].watch(table)["entry"]["terms"]["from_position"]


def test_the_server_outlives_any_caller(pair, caplog):
    (ann, bob), table = pair, sit_down(*pair, size=3)
    calls = [
        ["challenge", {"terms": {"size": "3x2", "komi": 0.5, "clock": "5m+3s"}, "to": "bob"}],
        ["play", {"table": table, "move": "B2", "number": 1}],
        ["count", {"table": table, "dead": ["B2"], "toggle": "A1"}],
        ["organise", {"name": "cup", "games": 2, "size": 3}],
    ]
    for text in mutants([json.dumps(call) for call in calls], 400):
        with suppress(ValueError, TypeError, Refused):
            name, arguments = json.loads(text)
            ann.call(str(name)[:20], **arguments)
    assert "the server failed" not in caplog.text
    assert bob.call("legal", table=table)["legal"]
