"""The gap in Elo between each level and the next, by matches on 9x9.

    python benchmarks/levels.py [--games N] [--net FILE] [--lineup NAME] [--levels 1 2 ...]

Level 10 thinks for as long as it is allowed; here that is `--visits`, which no load can change.
"""

import argparse
import tempfile
from itertools import pairwise
from pathlib import Path

from moyo import Lineup
from moyo.lab import match


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=60, help="for each gap")
    parser.add_argument("--levels", type=int, nargs="+", default=range(1, 11))
    parser.add_argument("--lineup", default="default")
    parser.add_argument("--net", type=Path, help="in place of the bundled network")
    parser.add_argument("--visits", type=int, default=1000)
    parser.add_argument("--size", default="9")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    lineup = Lineup.load(arguments.lineup)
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
                size=arguments.size,
                visits=arguments.visits,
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
