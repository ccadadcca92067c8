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


def help_seconds():
    began = time.perf_counter()
    subprocess.run([MOYO, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def first_answers(lineup, **environment):
    """Seconds until the handshake, and until the first move at one visit."""
    began, times = time.perf_counter(), []
    command = [MOYO, "gtp", "--lineup", lineup, "--visits", "1"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, env=os.environ | environment, **pipes) as engine:
        for request in ("name", "genmove b"):
            print(request, file=engine.stdin, flush=True)
            assert engine.stdout.readline().startswith("=")
            engine.stdout.readline()
            times.append(time.perf_counter() - began)
    return times


def main():
    print(f"--help: {statistics.median(help_seconds() for _ in range(9)):.2f} s")
    for lineup in ("default", "classic"):
        first_answers(lineup)
        runs = [first_answers(lineup) for _ in range(5)]
        handshake, move = map(statistics.median, zip(*runs, strict=True))
        print(f"{lineup}, warm: handshake {handshake:.2f} s, first move {move:.2f} s")
        if "--cold" in sys.argv:
            with tempfile.TemporaryDirectory() as cache:
                handshake, move = first_answers(lineup, MOYO_CACHE=cache)
            print(f"{lineup}, cold: handshake {handshake:.2f} s, first move {move:.1f} s")


if __name__ == "__main__":
    main()
