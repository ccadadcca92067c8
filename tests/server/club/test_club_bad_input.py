"""A damaged database, and clients that meet something other than Moyo."""

import asyncio
import sqlite3
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from clubbing import play, sit_down
from moyo import MoyoError, RemoteGame
from moyo.protocols.club.link import Link
from moyo_apps.server.club.club import Club
from mutations import damaged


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
