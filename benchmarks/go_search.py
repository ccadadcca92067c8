"""The search's speed on 19x19, its gain from threads, how late it stops, and its memory.

    python benchmarks/go_search.py [--net FILE] [--seconds S] [--threads N...] [--analyse MINUTES]

Without a network it uses playouts. Positions come from one professional game. Every search starts
with an empty tree, and each thread count with an empty evaluation cache.
"""

import argparse
import resource
import threading
import time
from pathlib import Path

from moyo import Choice, Effort, Engine, Lineup
from moyo.blackboard.effort import Watcher
from moyo.games.go import GO
from moyo.games.go.records import read_records
from public_data import DATA

MOVE_NUMBERS = (0, 20, 60, 120, 180)
SHORT_SECONDS, SHORT_SEARCHES = 0.05, 20


def positions():
    for record in read_records(DATA / "go" / "games" / "pro-19x19-2020-on.sgf.xz"):
        board = GO.replay(GO.setup(19), record.steps())
        if board.move_number > max(MOVE_NUMBERS):
            return list(board.history())[::-1]
    raise SystemExit("no game is long enough")


def engine_for(network, reuse=False):
    use = {"evaluator": "network"} if network else {}
    options = {"move.reuse": reuse} | ({"network.file": network} if network else {})
    lineup = Lineup.load("classic", use=use, options=options)
    advisers = lineup.graph.modules["move"].advisers
    engine = Engine(lineup.changed(options={f"{name}.advise": False for name in advisers}), seed=0)
    engine.prepare()
    return engine


def speed(network, boards, seconds, threads):
    """Visits for each second on the clock, and for each second of CPU."""
    with engine_for(network) as engine:
        began, used = time.perf_counter(), time.process_time()
        effort = Effort(seconds, threads=threads)
        visits = sum(engine.think(boards[n], effort)[Choice].visits for n in MOVE_NUMBERS)
        return visits / (time.perf_counter() - began), visits / (time.process_time() - used)


def lateness(network, boards):
    """Milliseconds beyond the time allowed, in order."""
    late = []
    with engine_for(network, reuse=True) as engine:
        for board in boards[:SHORT_SEARCHES]:
            began = time.perf_counter()
            engine.think(board, Effort(SHORT_SECONDS))
            late.append(1000 * (time.perf_counter() - began - SHORT_SECONDS))
    return sorted(late)


def analyse(network, board, minutes, threads):
    with engine_for(network, reuse=True) as engine:
        watcher = Watcher(lambda choice: None)
        threading.Timer(60 * minutes, watcher.stop.set).start()
        visits = engine.think(board, Effort(threads=threads), watcher)[Choice].visits
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{minutes:g} minutes of analysis: {visits:,} visits, peak memory {peak:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--net", type=Path)
    parser.add_argument("--seconds", type=float, default=2.0, help="for each position")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--analyse", type=float, metavar="MINUTES", help="measure memory instead")
    arguments = parser.parse_args()
    boards = positions()
    if arguments.analyse:
        analyse(arguments.net, boards[MOVE_NUMBERS[1]], arguments.analyse, max(arguments.threads))
        return
    first = None
    for threads in arguments.threads:
        rate, per_cpu = speed(arguments.net, boards, arguments.seconds, threads)
        first = first or rate
        print(
            f"threads {threads}: {rate:,.0f} visits/s ({rate / first:.2f}x), "
            f"{per_cpu:,.0f} per CPU second"
        )
    late = lateness(arguments.net, boards)
    print(f"beyond {SHORT_SECONDS} s: median {late[len(late) // 2]:.1f} ms, most {late[-1]:.1f} ms")


if __name__ == "__main__":
    main()
