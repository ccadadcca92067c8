"""From the command to its first answer: `--help`, and a first move on a warm and a cold cache.

python benchmarks/start_up.py [--cold]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOYO = Path(sys.executable).with_name("moyo")
FIRST_SIDES = {"go": "black", "othello": "black", "tafl": "attackers"}


def help_seconds():
    began = time.perf_counter()
    subprocess.run([MOYO, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def first_answers(game, lineup, **environment):
    """Seconds until the handshake, and until the first move at one visit."""
    began, times = time.perf_counter(), []
    command = [MOYO, "gtp", "--game", game, "--lineup", lineup, "--visits", "1"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, env=os.environ | environment, **pipes) as engine:
        for request in ("name", f"genmove {FIRST_SIDES[game]}"):
            print(request, file=engine.stdin, flush=True)
            assert engine.stdout.readline().startswith("=")
            engine.stdout.readline()
            times.append(time.perf_counter() - began)
    return times


def main():
    print(f"--help: {statistics.median(help_seconds() for _ in range(9)):.2f} s")
    for game, lineup in [("go", "classic"), *((game, "default") for game in FIRST_SIDES)]:
        first_answers(game, lineup)
        runs = [first_answers(game, lineup) for _ in range(5)]
        handshake, move = map(statistics.median, zip(*runs, strict=True))
        print(f"{game}, {lineup}, warm: handshake {handshake:.2f} s, first move {move:.2f} s")
        if "--cold" in sys.argv:
            with tempfile.TemporaryDirectory() as cache:
                handshake, move = first_answers(game, lineup, MOYO_CACHE=cache)
            print(f"{game}, {lineup}, cold: handshake {handshake:.2f} s, first move {move:.1f} s")


if __name__ == "__main__":
    main()
