"""Perft 11, and the time to solve FFO problems exactly on each number of threads.

A peer is a command that solves the positions in {file}, which holds them in OBF without scores.

python benchmarks/othello_endgame.py [--first 40] [--last 49] [--threads 1 2] [--peer COMMAND]...
"""

import argparse
import os
import shlex
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.effort import Effort
from moyo.games.othello import OTHELLO
from moyo.games.othello.records.trees import scored_moves
from moyo.games.problem import Brief, Problem
from public_data import DATA

FILES = ("fforum-1-19.obf", "fforum-20-39.obf", "fforum-40-59.obf")
PERFT_DEPTH = 11


@contextmanager
def timed(label):
    wall, processor = time.perf_counter(), sum(os.times()[:4])
    notes = []
    yield notes
    wall, processor = time.perf_counter() - wall, sum(os.times()[:4]) - processor
    print(f"{label:24} {wall:7.2f} s, {processor:7.2f} s of CPU", *notes, sep=", ", flush=True)


def problems():
    for name in FILES:
        for record in OTHELLO.read(DATA / "othello/ffo" / name):
            nodes = record.line()
            board = OTHELLO.replay(record.setup, (node.step for node in nodes))
            yield board, scored_moves(nodes[-1])


def solve(blackboard, board, threads):
    problem = Problem(board, Brief(), Effort(threads=threads), with_tree=False)
    return OTHELLO.solve(blackboard, problem)


def solve_all(blackboard, chosen, threads):
    with timed(f"all, threads {threads}") as summary:
        right = 0
        for number, (board, scores) in chosen.items():
            with timed(f"  {number}, {board.empties} empties") as notes:
                found = solve(blackboard, board, threads)
                notes.append(f"{found.nodes / 1e6:.1f} M nodes")
            right += found.figures["score"] == scores.get(found.move) == max(scores.values())
        summary.append(f"{right} of {len(chosen)} right")


def run_peer(command, chosen):
    with tempfile.TemporaryDirectory() as folder, timed(command):
        file = Path(folder, "positions.obf")
        file.write_text("".join(f"{OTHELLO.position_text(b)}\n" for b, _ in chosen.values()))
        words = [word.replace("{file}", str(file)) for word in shlex.split(command)]
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=40)
    parser.add_argument("--last", type=int, default=49)
    parser.add_argument("--threads", type=int, nargs="*", default=[1, 2])
    parser.add_argument("--peer", action="append", default=[])
    args = parser.parse_args()
    every = dict(enumerate(problems(), 1))
    chosen = {number: every[number] for number in range(args.first, args.last + 1)}

    start = OTHELLO.start(OTHELLO.setup())
    OTHELLO.perft(start, 1)
    with timed(f"perft {PERFT_DEPTH}") as notes:
        notes.append(f"{OTHELLO.perft(start, PERFT_DEPTH):,} leaves")
    with Blackboard(Lineup.load("default", "othello")) as blackboard:
        solve(blackboard, every[1][0], 1)  # compiles
        for threads in args.threads:
            solve_all(blackboard, chosen, threads)
    for command in args.peer:
        run_peer(command, chosen)


if __name__ == "__main__":
    main()
