"""Visits a second through GTP on 19x19, beside KataGo's CPU build and Pachi, if they are on PATH.

    python benchmarks/go_visits.py [--seconds S] [--threads N...]

Each engine searches the same positions, far enough apart to share no tree or cached evaluation.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from go_search import positions
from go_strength import NETWORKS, network
from moyo.games.go import GO

MOYO = Path(sys.executable).with_name("moyo")
MOVE_NUMBERS = (20, 70, 130)
KATAGO = """\
logAllGTPCommunication = false
logSearchInfo = false
logToStderr = false
rules = chinese
ponderingEnabled = false
numSearchThreads = {threads}
numEigenThreadsPerModel = {threads}
"""


def reply(engine, request=None):
    if request:
        print(request, file=engine.stdin, flush=True)
    return "".join(iter(lambda: engine.stdout.readline() or "\n", "\n"))


def set_up(engine, board):
    for request in ("boardsize 19", "clear_board", "komi 7.5"):
        reply(engine, request)
    for side, move in board.steps():
        reply(engine, f"play {GO.side_name(side)} {GO.move_name(move)}")


def started(command, **more):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(list(map(str, command)), text=True, **pipes | more)


def analysed(engine, seconds):
    """The visits in the first report after this long, and when it came."""
    began = time.perf_counter()
    print("kata-analyze 10 rootInfo true", file=engine.stdin, flush=True)
    while True:
        line, elapsed = engine.stdout.readline(), time.perf_counter() - began
        if not line or line.startswith("?"):
            raise SystemExit(f"{engine.args[0]} does not analyse: {line}")
        if elapsed >= seconds and (found := re.search(r"rootInfo .*?visits (\d+)", line)):
            reply(engine, "name")
            reply(engine)
            return int(found[1]), elapsed


def rate(command, boards, seconds):
    with started(command) as engine:
        analysed(engine, 0)
        runs = []
        for board in boards:
            set_up(engine, board)
            runs.append(analysed(engine, seconds))
    return sum(visits for visits, _ in runs) / sum(elapsed for _, elapsed in runs)


def pachi_rate(program, boards, seconds, threads):
    """By its own log, which has the figure for each move."""
    command = [program, "--nodcnn", "--nojoseki", "-t", seconds, f"threads={threads}"]
    with tempfile.TemporaryFile("w+") as log:
        with started(command, stderr=log, cwd=Path(program).resolve().parent) as engine:
            for board in boards:
                set_up(engine, board)
                reply(engine, f"genmove {GO.side_name(board.to_move)}")
        log.seek(0)
        rates = [int(found) for found in re.findall(r"\((\d+) games/s,", log.read())]
    return sum(rates) / len(rates)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=3, help="for each position")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    options, line = parser.parse_args(), positions()
    boards, seconds = [line[number] for number in MOVE_NUMBERS], options.seconds
    katago, pachi = shutil.which("katago"), shutil.which("pachi")
    for threads in options.threads:

        def report(name, ours, peer="", theirs=None, threads=threads):
            ours = rate([MOYO, "gtp", "--threads", threads, *ours], boards, seconds)
            beside = f"; {peer} {theirs:,.0f}, {ours / theirs:.1f}x" if theirs else ""
            print(f"{threads} threads, {name}: Moyo {ours:,.0f}{beside}", flush=True)

        theirs = pachi and pachi_rate(pachi, boards, seconds, threads)
        report("playouts", ["--lineup", "classic"], "Pachi", theirs)
        report("bundled network", [])
        for name in NETWORKS:
            with tempfile.NamedTemporaryFile("w", suffix=".cfg") as config:
                print(KATAGO.format(threads=threads), file=config, flush=True)
                command = [katago, "gtp", "-model", network(name), "-config", config.name]
                theirs = katago and rate(command, boards, seconds)
            report(name, ["--net", network(name)], "KataGo", theirs)


if __name__ == "__main__":
    main()
