"""The game server under load, on loopback: how soon moves arrive, its memory, and what kills lose.

    python benchmarks/server_load.py
    python benchmarks/server_load.py --kills 50

It starts its own server on an empty database. The games are a third each of 19x19 Go, Othello and
Copenhagen tafl, with clocks. One that ends is followed by another, and its spectators go with it.
A move's delay runs from the player's sending it until the opponent or a spectator has read it.
"""

import argparse
import asyncio
import gc
import itertools
import json
import random
import resource
import socket
import subprocess
import sys
import tempfile
import time
from array import array
from contextlib import suppress

import httpx
import numpy as np
import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from moyo import Lineup

TERMS = [{"game": "go"}, {"game": "othello"}, {"game": "tafl", "rules": "copenhagen"}]
LONGEST_GAME = 240  # moves, after which a player resigns
LOST = (OSError, WebSocketException)

delays = array("d")
counts = {"acknowledged": 0, "checked": 0, "lost": 0, "games": 0, "lobby batches": 0}


class Client:
    def __init__(self, http, name):
        self.name, self.link, self.match = name, None, None
        self.token = http.post("/api/club/guest", json={"name": name}).json()["token"]
        self.address = f"ws://127.0.0.1:{http.base_url.port}/api/club/socket"
        self.numbers = itertools.count()

    async def connect(self):
        login = {"Authorization": f"Bearer {self.token}"}
        options = {"proxy": None, "open_timeout": 60, "ping_interval": None, "compression": None}
        if self.link:
            self.link.transport.abort()
        self.link = await connect(self.address, additional_headers=login, **options)
        self.waiting = {}
        self.reader = asyncio.create_task(self.read(self.link, self.waiting))
        await self.call("unwatch", table=0)  # whose reply follows the event `you`

    async def call(self, name, **arguments):
        number = next(self.numbers)
        reply = self.waiting[number] = asyncio.get_running_loop().create_future()
        await self.link.send(json.dumps({"id": number, "call": name, "arguments": arguments}))
        if (message := await reply) is None:
            raise ConnectionError
        assert "error" not in message, (name, message)
        return message["reply"]

    async def read(self, link, waiting):
        with suppress(*LOST):
            async for text in link:
                message = json.loads(text)
                match message.get("event"):
                    case None:
                        waiting.pop(message["id"]).set_result(message)
                    case "move":
                        self.match.heard(self, message)
                    case "you":
                        self.tables = [each["table"] for each in message["tables"]]
                    case "table":
                        self.seen = message
                    case "lobby":
                        counts["lobby batches"] += 1
        for reply in waiting.values():
            reply.set_result(None)


class Match:
    """Two players and their spectators, who play the same moves in game after game."""

    def __init__(self, clients, terms, moves, pace):
        self.clients, self.terms, self.moves, self.pace = clients, terms, moves, pace
        self.table, self.told, self.is_told_over, self.sent = None, 0, False, {}
        self.length = random.randint(1, len(moves))  # of the first game, to spread their ends
        self.is_seated = False
        for client in clients:
            client.match = self

    def heard(self, client, event):
        self.told = max(self.told, event["move_number"])
        if client is not self.clients[event["step"]["side"] - 1]:
            delays.append(time.perf_counter() - self.sent[event["move_number"]])

    async def run(self, going):
        while True:
            try:
                for client in self.clients:
                    await client.connect()
                while True:
                    await self.play_game(going)
            except LOST:
                self.is_seated = False
                await asyncio.sleep(random.uniform(0.5, 1))

    async def play_game(self, going):
        first, second = self.clients[:2]
        if self.table is None and not first.tables:
            offer = await first.call("challenge", terms=self.terms | {"clock": "30m+5s"}, side=1)
            await second.call("accept", **offer)
            await first.call("unwatch", table=0)
        self.table = self.table or first.tables[0]
        for client in self.clients:
            await client.call("watch", table=self.table)
        made = [step["move"] for step in first.seen["steps"]]
        is_over = first.seen["phase"] == "over"
        self.check(made, is_over)
        self.is_seated = True
        await going.wait()
        due = time.monotonic() + random.uniform(0, self.pace)
        for number, (side, move) in enumerate(self.moves[len(made) : self.length], len(made) + 1):
            await asyncio.sleep(due - time.monotonic())
            due, self.sent[number] = due + self.pace, time.perf_counter()
            await self.clients[side - 1].call("play", table=self.table, move=move, number=number)
            self.told = max(self.told, number)
            counts["acknowledged"] += 1
        if not is_over:
            await first.call("resign", table=self.table)
        self.is_told_over = True
        for client in self.clients:
            await client.call("unwatch", table=self.table)
        self.table, self.told, self.is_told_over = None, 0, False
        self.length = len(self.moves)
        counts["games"] += 1

    def check(self, made, is_over):
        """All that any client was told must be in the game that the server has."""
        told = [move for _side, move in self.moves[: self.told]]
        counts["checked"] += len(told)
        counts["lost"] += sum(made[at : at + 1] != [move] for at, move in enumerate(told))
        counts["lost"] += self.is_told_over and not is_over


def scripts():
    for seed, terms in itertools.product(range(8), TERMS):
        game = Lineup.load("random", terms["game"]).registry.game
        setup = game.setup(rules=terms.get("rules"))
        played = game.random_game(setup, random.Random(seed), LONGEST_GAME)
        steps = [x.step for x in itertools.takewhile(lambda x: x.forced_move is None, played)]
        yield terms, [(side, game.move_name(move)) for side, move in steps[:-1]]


def start(port, folder):
    command = ["serve", "--port", str(port), "--database", f"{folder}/server.sqlite"]
    main = "from moyo_apps.cli import main; main()"
    server = subprocess.Popen([sys.executable, "-c", main, *command], stdout=subprocess.PIPE)
    server.stdout.readline()
    return server


async def seated(matches, tasks):
    while not all(match.is_seated for match in matches):
        for ended in (task for task in tasks if task.done()):
            ended.result()
        await asyncio.sleep(0.1)


def summary(sample):
    median, high, worst = 1000 * np.percentile(sample, [50, 99, 100])
    within = np.mean(np.array(sample) <= 0.05)
    return f"median {median:.1f} ms, 99% {high:.1f} ms, worst {worst:.0f} ms, {within:.2%} in 50 ms"


async def measure(server, minutes):
    process = psutil.Process(server.pid)
    process.cpu_percent()
    for minute in range(1, minutes + 1):
        began, moves = len(delays), counts["acknowledged"]
        await asyncio.sleep(60)
        rate, memory = (counts["acknowledged"] - moves) / 60, process.memory_info().rss / 2**20
        print(
            f"minute {minute}: {rate:.0f} moves/s, {summary(delays[began:])}; "
            f"{memory:.0f} MB, {process.cpu_percent():.0f}% of a core",
            flush=True,
        )
    print(f"{len(delays):,} deliveries: {summary(delays)}")


async def load(given, port, folder):
    server, going = start(port, folder), asyncio.Event()
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http:
            seats = 2 + given.spectators // given.games
            groups = [[Client(http, f"g{n}-{m}") for m in range(seats)] for n in range(given.games)]
            loiterers = [Client(http, f"lobby{n}") for n in range(given.lobby)]
        pairs = zip(groups, itertools.cycle(scripts()))
        matches = [Match(clients, *script, given.pace) for clients, script in pairs]
        tasks = [asyncio.create_task(match.run(going)) for match in matches]
        await seated(matches, tasks)
        for client in loiterers:
            await client.connect()
            await client.call("lobby")
        gc.disable()  # this script's own pauses would count as delays
        going.set()
        for _ in range(given.kills):
            await asyncio.sleep(random.uniform(1, 2))
            server.kill(), server.wait()
            for match in matches:
                match.is_seated = False
            server = await asyncio.to_thread(start, port, folder)
            await seated(matches, tasks)
        if not given.kills:
            await measure(server, given.minutes)
        await seated(matches, tasks)
        print(f"{given.kills} kills;", ", ".join(f"{n:,} {what}" for what, n in counts.items()))
    finally:
        server.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    numbers = {"games": 500, "spectators": 2000, "lobby": 50, "minutes": 10, "kills": 0}
    for name, usual in numbers.items():
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("--pace", type=float, default=1.0, help="seconds between a game's moves")
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (2**13, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(load(parser.parse_args(), port, folder))


if __name__ == "__main__":
    main()
