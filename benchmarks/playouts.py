"""The cost of a leaf, prior and playout together, and how often the prior guesses a real move.

python benchmarks/playouts.py [--games N]

The games are counted ones, none of which the prior was fitted to.
"""

import argparse
import os
import time
from itertools import islice
from pathlib import Path

import numpy as np

from moyo.games.go import GO
from moyo.games.go.leaf import leaves_of
from moyo.games.go.records import read_records
from moyo_helpers.go.playouts.evaluation import Evaluation
from moyo_helpers.go.playouts.prior import BUNDLED, load_weights

DATA = Path(os.environ.get("MOYO_DATA", Path(__file__).parents[2] / "shared"))
BATCH, BATCHES = 8, 500


def microseconds(evaluate, board):
    leaves = leaves_of([board] * BATCH)
    evaluate(leaves)
    seeds, began = leaves.seed, time.process_time()
    for _ in range(BATCHES):
        seeds += BATCH
        evaluate(leaves)
    return 1e6 * (time.process_time() - began) / (BATCH * BATCHES)


def boards_of(record):
    boards = [GO.start(record.setup)]
    for node in record.line()[1:]:
        boards.append(boards[-1].after(node.step))
    return boards


def ranks(evaluate, boards):
    """For each move of a game: how many others the prior preferred."""
    evaluate(leaves := leaves_of(boards[:-1]))
    for policy, later in zip(leaves.policy, boards[1:], strict=True):
        if later.last_move:
            yield (policy > policy[later.last_move]).sum()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    options = parser.parse_args()
    evaluate = Evaluation(load_weights(BUNDLED))
    for size in (9, 13, 19):
        print(f"{size}x{size}, empty: {microseconds(evaluate, GO.start(GO.setup(size))):.0f} µs")
    games = list(map(boards_of, islice(read_records(DATA / "go/scored/pro.sgf"), options.games)))
    print(f"19x19, move 100: {microseconds(evaluate, games[0][100]):.0f} µs")
    places = np.array([rank for boards in games for rank in ranks(evaluate, boards)])
    shares = (f"top {top} {np.mean(places < top):.1%}" for top in (1, 5, 20))
    print(f"{len(places)} professional moves:", ", ".join(shares))


if __name__ == "__main__":
    main()
