"""The cost of a playout, and of the policy that goes with it.

python benchmarks/go_playouts.py
"""

import time

from moyo.games.go import GO
from moyo.games.go.leaf import leaves_of
from moyo.games.go.records import read_records
from moyo_helpers.go.playouts.evaluation import Evaluation
from moyo_helpers.go.shape.prior import BUNDLED, Model, Prior
from public_data import DATA

BATCH, BATCHES = 8, 300


def microseconds(evaluate, board):
    leaves = leaves_of([board] * BATCH)
    evaluate(leaves)
    seeds, began = leaves.seed, time.process_time()
    for _ in range(BATCHES):
        seeds += BATCH
        evaluate(leaves)
    return 1e6 * (time.process_time() - began) / (BATCH * BATCHES)


def main():
    model = Model.load(BUNDLED)
    boards = {f"{size}x{size}, empty": GO.start(GO.setup(size)) for size in (9, 13, 19)}
    record = next(read_records(DATA / "go/scored/pro.sgf"))
    steps = [node.step for node in record.line()[1:101]]
    boards["19x19, move 100"] = GO.replay(record.setup, steps)
    for name, board in boards.items():
        playout = microseconds(Evaluation(model.keenness), board)
        policy = microseconds(Prior(model), board)
        print(f"{name}: playout {playout:.0f} µs, policy {policy:.0f} µs")


if __name__ == "__main__":
    main()
