"""Round trips of GTP commands through pipes, beside GNU Go, and how soon the engine answers.

    python benchmarks/gtp.py [--rounds N] [--cold]

The commands are timed at move 250 of a random 19x19 game. `--cold` starts with no compiled
kernels, and takes about a minute.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from moyo.games.go import GO

MOYO = [sys.executable, "-c", "from moyo_apps.cli import main; main()", "gtp", "--visits", "1"]
MOVES = 250


class Pipe:
    """As thin a controller as there can be, so that the time is the engine's."""

    def __init__(self, command: list[str], **environment: str) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | environment
        )

    def seconds(self, request: str) -> float:
        requests, replies = self.process.stdin, self.process.stdout
        assert requests and replies
        began = time.perf_counter()
        requests.write(request.encode() + b"\n")
        requests.flush()
        first = replies.readline()
        while replies.readline().strip():
            pass
        if not first.startswith(b"="):
            raise SystemExit(f"{request}: {first!r}")
        return time.perf_counter() - began

    def close(self) -> None:
        self.process.communicate(b"quit\n")


def round_trips(command: list[str], rounds: int) -> dict[str, float]:
    steps = list(GO.random_game(GO.setup(), random.Random(1), MOVES))[-1].steps()
    plays = [f"play {GO.side_name(side)} {GO.move_name(move)}" for side, move in steps]
    engine = Pipe(command)
    for request in ["boardsize 19", "reg_genmove b", *plays]:  # thinking waits for the kernels
        engine.seconds(request)
    cycle = {"name": "name", "undo": "undo", "play": plays[-1], "list_stones": "list_stones b"}
    times = [[engine.seconds(request) for request in cycle.values()] for _ in range(rounds)]
    engine.close()
    return dict(zip(cycle, map(statistics.median, zip(*times, strict=True)), strict=True))


def start_up(**environment: str) -> None:
    engine, elapsed = Pipe(MOYO, **environment), 0.0
    for request in ("name", "list_commands", "boardsize 19", "komi 7", "play b D4", "genmove w"):
        elapsed += engine.seconds(request)
        print(f"  {request:<14} answered after {elapsed:.2f} s")
    engine.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--cold", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        engines = {"Moyo": MOYO, "Moyo --file": [*MOYO, "--file", str(Path(folder, "g.moyo"))]}
        if gnugo := shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games"):
            engines["GNU Go"] = [gnugo, "--mode", "gtp"]
        for name, command in engines.items():
            medians = round_trips(command, arguments.rounds).items()
            print(f"{name:<12}", *(f"{kind} {1000 * time:.3f} ms " for kind, time in medians))
        print("From the start of the process:")
        start_up()
        if arguments.cold:
            print("With no compiled kernels:")
            start_up(MOYO_CACHE=str(Path(folder, "cache")))


if __name__ == "__main__":
    main()
