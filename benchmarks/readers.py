"""The readers over whole professional games: incremental against from scratch.

`readers` is the time inside ladders and tactics, on the clock, so it wants a quiet machine.
`update` is the CPU time of the whole call to the blackboard, whose own cost no reuse can save.

python benchmarks/readers.py [--games N] [--skip N] [--use TYPE=IMPL] [--set TYPE.OPTION=VALUE]
"""

import argparse
import copy
import gc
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
    """The findings, and the seconds for each line of the report."""
    blackboard.analyse(board, ["chains"])
    began = time.process_time()
    findings = blackboard.analyse(board, READERS).findings
    seconds = {"update": time.process_time() - began}
    seconds["readers"] = sum(findings[name].seconds for name in READERS)
    return findings, seconds | {name: finding.seconds for name, finding in findings.items()}


def compare(lineup, record):
    """For each move: the incremental findings, and those from scratch."""
    board = GO.start(record.setup)
    with Blackboard(lineup, threads=1) as running, Blackboard(lineup, threads=1) as fresh:
        for node in record.line()[1:]:
            board = GO.advance(board, node.step)
            orphan = copy.copy(board)
            orphan.previous = None  # so that there are no readings to inherit
            yield timed(running, board), timed(fresh, orphan)


def report(label, names, moves):
    again, scratch = ([1000 * move[way][1][label] for move in moves] for way in (0, 1))
    findings = [move[0][0][name] for move in moves for name in names]
    reused, fresh = sum(f.reused for f in findings), sum(f.fresh for f in findings)
    print(
        f"{label:8} incremental: median {statistics.median(again):.2f} ms, "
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
    gc.disable()  # or collecting the findings kept for comparison would be timed
    records = read_records(DATA / "go/scored/pro.sgf")
    games = itertools.islice(records, args.skip, args.skip + args.games)
    moves = [move for record in games for move in compare(lineup, record)]
    unequal = sum(
        again[0][name].packed != scratch[0][name].packed
        for again, scratch in moves
        for name in READERS
    )
    print(f"{args.games} games, {len(moves)} positions, {unequal} unequal results")
    for name in ("chains", *READERS):
        report(name, [name], moves)
    report("readers", READERS, moves)
    report("update", READERS, moves)
    raise SystemExit(unequal > 0)


if __name__ == "__main__":
    main()
