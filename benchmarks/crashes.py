"""Kill a GTP engine at random moments, and fill its disk: is any acknowledged move lost?

python benchmarks/crashes.py [--kills 200] [--small-disk FOLDER]

FOLDER is on a file system of a megabyte or two, such as a tmpfs, which this fills.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from moyo import Game

MOYO = Path(sys.executable).with_name("moyo")
LONGEST_LIFE = 0.15  # seconds, from the engine's first move


def moves_in(file):
    with Game(file=file) as game:
        return [game.type.move_name(step.move).upper() for step in game.position.steps()]


def play_until_stopped(file, moves, chance, kill):
    """Generate moves and take some back. Returns the acknowledged line, and what was in flight."""
    command = [MOYO, "gtp", "--lineup", "classic", "--visits", "8", "--file", file]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    killer = None
    with suppress(BrokenPipeError), subprocess.Popen(command, text=True, **pipes) as engine:
        while True:
            request = (
                "undo" if moves and chance.random() < 0.2 else f"genmove {'bw'[len(moves) % 2]}"
            )
            print(request, file=engine.stdin, flush=True)
            reply = engine.stdout.readline()
            engine.stdout.readline()
            if not reply.startswith("="):
                break
            if request == "undo":
                moves = moves[:-1]
            elif "resign" not in reply:
                moves = [*moves, reply.split()[1].upper()]
            if kill and not killer:
                killer = threading.Timer(chance.uniform(0, LONGEST_LIFE), engine.kill)
                killer.start()
    return moves, request if kill else reply.strip()


def is_whole(saved, moves, in_flight):
    """The command in flight may have been saved without being acknowledged."""
    return saved == moves or (saved == moves[:-1] if in_flight == "undo" else saved[:-1] == moves)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--small-disk", type=Path)
    options, chance = parser.parse_args(), random.Random(0)
    lost, moves, games = 0, [], 0
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(options.kills):
            if len(moves) > 200:
                moves, games = [], games + 1
            file = Path(folder, f"{games}.moyo")
            acknowledged, in_flight = play_until_stopped(file, moves, chance, kill=True)
            moves = moves_in(file)
            lost += not is_whole(moves, acknowledged, in_flight)
    print(f"{options.kills} kills over {games + 1} games: {lost} lost an acknowledged move")
    if options.small_disk:
        file = options.small_disk / "full.moyo"
        moves, refusal = play_until_stopped(file, [], chance, kill=False)
        print(f"full disk after {len(moves)} moves ({refusal}): whole is {moves_in(file) == moves}")


if __name__ == "__main__":
    main()
