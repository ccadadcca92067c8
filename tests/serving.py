"""A real server on a free loopback port."""

import socket
import threading
import time
from contextlib import contextmanager

import httpx
import uvicorn
from websockets.sync.client import connect

from moyo import Lineup
from moyo_apps.server.app import make_app
from moyo_apps.server.house import House
from moyo_apps.server.limits import MESSAGE_BYTES

PATIENCE = 120  # seconds; kernels may have to compile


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
def serving(lineup="default", plugins=(), port=0, **house):
    app = make_app(House(Lineup.load(lineup, plugins=plugins), **{"visits": 8, "seed": 1} | house))
    listener = socket.create_server(("127.0.0.1", port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    settings = uvicorn.Config(
        app, log_config=None, ws_max_size=MESSAGE_BYTES, timeout_graceful_shutdown=1
    )
    server = uvicorn.Server(settings)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        with Served(listener.getsockname()[1], app.state.shelf) as client:
            yield client
    finally:
        server.should_exit = True
        thread.join(PATIENCE)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found
