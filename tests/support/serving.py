"""A real server on a free loopback port."""

import socket
import threading
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from moyo import Lineup
from moyo_apps.server.app import Server
from moyo_apps.server.house import House
from waiting import PATIENCE


class Served(httpx.Client):
    def __init__(self, port, shelf):
        self.address, self.port, self.shelf = f"http://127.0.0.1:{port}", port, shelf
        super().__init__(base_url=self.address, trust_env=False, timeout=PATIENCE)

    def start(self, **terms):
        return self.post("/api/games", json={"size": 7} | terms).raise_for_status().json()["id"]

    def upload(self, content, **query):
        content = content.encode() if isinstance(content, str) else content
        return self.post("/api/records", content=content, params=query).json()["id"]

    def call(self, game, name, **arguments):
        return self.post(f"/api/games/{game}/{name}", json=arguments).json()

    def watch(self, game, **options):
        return connect(f"ws://127.0.0.1:{self.port}/api/games/{game}/socket", proxy=None, **options)


@contextmanager
def serving(lineup="default", plugins=(), port=0, game="go", **house):
    house = House(Lineup.load(lineup, game, plugins), **{"visits": 8, "seed": 1} | house)
    with running(Server(house), port) as client:
        yield client


def listen(port=0):
    listener = socket.create_server(("127.0.0.1", port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


@contextmanager
def running(server, port=0):
    listener = listen(port)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        with Served(listener.getsockname()[1], server.shelf) as client:
            yield client
    finally:
        server.should_exit = True
        thread.join(PATIENCE)
