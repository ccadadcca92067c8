"""The tafl search's speed and depth on one thread, from the start of a game.

    python benchmarks/tafl_search.py [VARIANT...] [--seconds S] [--lineup NAME]

A *full* search has no reductions and no pruning but alpha-beta's, and looks at one of each set of
mirror images at the root. A *playing* search is the one that `move` uses. A node is a position
that is made, past the horizon too. Times are CPU seconds.
"""

import argparse
import time

from moyo import Engine, Lineup
from moyo.games.tafl import TAFL, Evaluator
from moyo_helpers.alpha_beta.searcher import Searcher
from moyo_helpers.tafl.adapter import TAFL_KERNELS, root_of

MEGABYTES = 64
TRIAL_NODES = 1_000_000
SPARE = 1.1  # the search is given this many times the nodes that the trial says will fit


def measure(board, evaluation, selective, seconds):
    """The last depth that is finished in time, when that was, and the nodes a second."""
    searcher, root = Searcher(TAFL_KERNELS, evaluation, MEGABYTES, selective), root_of(board)
    searcher.search(root, 1)
    began = time.process_time()
    rate = searcher.search(root, nodes=TRIAL_NODES).nodes / (time.process_time() - began)
    searcher.clear()

    depth, finished, began = 0, 0.0, time.process_time()
    searcher.begin(root, round(SPARE * rate * seconds))
    for found in searcher.deepen(root):
        elapsed = time.process_time() - began
        if found.depth > depth and elapsed <= seconds:
            depth, finished = found.depth, elapsed
    return depth, finished, found.nodes / elapsed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("variants", nargs="*", default=["brandub", "tablut", "copenhagen"])
    parser.add_argument("--seconds", type=float, default=5.0)
    parser.add_argument("--lineup", default="default")
    given = parser.parse_args()
    with Engine(Lineup.load(given.lineup, game="tafl")) as engine:
        for variant in given.variants:
            board = TAFL.start(TAFL.setup(rules=variant))
            evaluation = engine.ask(Evaluator.evaluation, board)
            for kind in ("full", "playing"):
                depth, at, rate = measure(board, evaluation, kind == "playing", given.seconds)
                print(f"{variant:12}{kind:9}depth {depth:2} at {at:.2f} s, {rate:,.0f} nodes/s")


if __name__ == "__main__":
    main()
