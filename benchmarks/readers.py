"""The readers over whole professional games: incremental against from scratch.

python benchmarks/readers.py [--games N] [--skip N] [--use TYPE=IMPL] [--set TYPE.OPTION=VALUE]
"""

import argparse
import itertools
import os
import statistics
import time
from pathlib import Path

from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import GO
from moyo.games.go.records import read_records

DATA = Path(os.environ.get("MOYO_DATA", Path(__file__).parents[2] / "shared"))
READERS = ("ladders", "tactics")


def timed(blackboard, board):
    """By module: its CPU seconds, the framework's share included, and its finding."""
    found = {}
    for name in ("chains", *READERS):
        began = time.process_time()
        analysis = blackboard.analyse(board, [name])
        found[name] = (time.process_time() - began, analysis.findings[name])
    return found


def compare(lineup, record):
    """For each move: the incremental findings, and those from scratch."""
    board = GO.start(record.setup)
    with Blackboard(lineup, threads=1) as running:
        for node in record.line():
            board = GO.advance(board, node.step)
            with Blackboard(lineup, threads=1) as fresh:
                yield timed(running, board), timed(fresh, board)


def report(label, names, moves):
    again, scratch = (
        [1000 * sum(move[way][name][0] for name in names) for move in moves] for way in (0, 1)
    )
    findings = [move[0][name][1] for move in moves for name in names]
    reused, fresh = sum(f.reused for f in findings), sum(f.fresh for f in findings)
    print(
        f"{label:10} incremental: median {statistics.median(again):.2f} ms, "
        f"mean {statistics.mean(again):.2f}, worst {max(again):.0f}; "
        f"scratch: mean {statistics.mean(scratch):.2f}; {sum(scratch) / sum(again):.1f}x; "
        f"{reused} of {reused + fresh} readings reused"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--use", action="append", default=[])
    parser.add_argument("--set", action="append", default=[])
    args = parser.parse_args()
    use, options = (dict(pair.split("=") for pair in pairs) for pairs in (args.use, args.set))
    lineup = Lineup.load("classic", use=use, options=options)
    for board in GO.rehearsal():
        with Blackboard(lineup, threads=1) as warming:
            timed(warming, board)
    records = read_records(DATA / "go/scored/pro.sgf")
    games = itertools.islice(records, args.skip, args.skip + args.games)
    moves = [move for record in games for move in compare(lineup, record)]
    unequal = sum(
        again[name][1].packed != scratch[name][1].packed
        for again, scratch in moves
        for name in READERS
    )
    print(f"{args.games} games, {len(moves)} positions, {unequal} unequal results")
    for name in ("chains", *READERS):
        report(name, [name], moves)
    report("readers", READERS, moves)
    raise SystemExit(unequal > 0)


if __name__ == "__main__":
    main()
