"""The Othello search: time to a depth, by method and by threads.

    python benchmarks/othello_search.py [--depth D] [--full-depth D] [--threads N]

The positions are the ten of `othello/midgame.obf`, each with an empty table. A *selective* search
is the one that `move` uses; a *full* one leaves out only what alpha-beta does. A node is a position
that is made. Times are CPU seconds for one thread, and elapsed seconds for several.
"""

import argparse
import time

from moyo.blackboard.pool import DaemonPool
from moyo.games.othello import OTHELLO
from moyo_helpers.alpha_beta.probcut import with_probcut
from moyo_helpers.alpha_beta.searcher import Searcher
from moyo_helpers.alpha_beta.windows import METHODS
from moyo_helpers.othello.patterns.files import SHIPPED, evaluation_in
from moyo_helpers.othello.search.adapter import KERNELS, SHIPPED_PROBCUT, root_of
from public_data import DATA

MEGABYTES = 32


def measure(searcher, roots, depth, threads=1, clock=time.process_time):
    """Seconds, nodes and the values."""
    searcher.search(roots[0], 1)
    seconds, nodes, values = 0.0, 0, []
    with DaemonPool() as pool:
        for root in roots:
            searcher.clear()
            began = clock()
            searcher.begin(root, threads=threads, pool=pool)
            *_, found = searcher.deepen(root, depth)
            seconds, nodes = seconds + clock() - began, nodes + found.nodes
            values.append(found.value)
    return seconds, nodes, values


def show(title, seconds, nodes, _values):
    print(f"{title:34}{seconds:6.2f} s {nodes:13,} nodes {nodes / seconds:13,.0f} nodes/s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--depth", type=int, default=18)
    parser.add_argument("--full-depth", type=int, default=11)
    parser.add_argument("--threads", type=int, default=2)
    given = parser.parse_args()
    records = OTHELLO.read(DATA / "othello/midgame.obf")
    roots = [root_of(OTHELLO.glance(record, None)[0]) for record in records]
    evaluation = with_probcut(evaluation_in(SHIPPED), SHIPPED_PROBCUT)

    selective = Searcher(KERNELS, evaluation, MEGABYTES)
    show(f"selective, depth {given.depth}", *measure(selective, roots, given.depth))

    found = {}
    for method in METHODS:
        full = Searcher(KERNELS, evaluation, MEGABYTES, selective=False, method=method)
        found[method] = measure(full, roots, given.full_depth)
        show(f"full {method}, depth {given.full_depth}", *found[method])
    agree = len({tuple(values) for *_, values in found.values()}) == 1
    print("the methods agree on every value" if agree else "THE METHODS DISAGREE")

    deeper = given.depth + 2
    alone, together = (
        measure(selective, roots, deeper, threads, time.perf_counter)
        for threads in (1, given.threads)
    )
    show(f"selective, depth {deeper}, 1 thread", *alone)
    show(f"selective, depth {deeper}, {given.threads} threads", *together)
    print(f"{given.threads} threads are {alone[0] / together[0]:.2f} times as fast")


if __name__ == "__main__":
    main()
