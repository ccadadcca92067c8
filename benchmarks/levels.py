"""The gap in Elo between each level and the next, by matches; Go is played on 9x9.

    python benchmarks/levels.py [--game G] [--rules R] [--games N] [--net FILE] [--levels 1 2 ...]

Level 10 thinks for as long as it is allowed; here that is `--visits`, which no load can change.
"""

import argparse
import tempfile
from itertools import pairwise
from pathlib import Path

from moyo import Lineup
from moyo.lab import match

VISITS, NODES = 1000, 300_000


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=60, help="for each gap")
    parser.add_argument("--levels", type=int, nargs="+", default=range(1, 11))
    parser.add_argument("--lineup", default="default")
    parser.add_argument("--net", type=Path, help="in place of the bundled network")
    parser.add_argument("--game", default="go")
    parser.add_argument("--rules")
    parser.add_argument("--visits", type=int, help=f"[{VISITS} in Go, and otherwise {NODES} nodes]")
    parser.add_argument("--size")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    lineup = Lineup.load(arguments.lineup, arguments.game)
    is_go = arguments.game == "go"
    if arguments.net:
        lineup = lineup.changed({"evaluator": "network"}, {"network.file": arguments.net})
    print("| Levels | Won | Drawn | Lost | Elo | 95% interval |\n|---|--:|--:|--:|--:|---|")
    for weaker, stronger in pairwise(arguments.levels):
        players = {
            f"level {level}": lineup.changed(options={"move.level": level})
            for level in (stronger, weaker)
        }
        with tempfile.TemporaryDirectory() as folder:
            result = match(
                players,
                games=arguments.games,
                size=arguments.size or ("9" if is_go else None),
                rules=arguments.rules,
                visits=arguments.visits or (VISITS if is_go else NODES),
                workers=arguments.workers,
                seed=stronger,
                out=folder,
                progress=False,
            )
        tally, (elo, low, high) = result.pairings[0], result.elo
        print(
            f"| {stronger} against {weaker} | {tally.wins} | {tally.draws} | {tally.losses} "
            f"| {elo:+.0f} | {low:+.0f} to {high:+.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
