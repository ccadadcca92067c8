"""How strong Moyo is at Othello, against an outside engine at equal time.

    python benchmarks/othello_strength.py 'gtp:gtp-rhino -l 5 -b 0'
    python benchmarks/othello_strength.py 'nboard:ntest x' --time 0.1

Each has one thread and no book, so switch off the peer's. An NBoard engine is stopped at `--time`.
GRhino keeps to a depth and to no clock, so without `--time` a few trial games measure what the
peer spends on a move, and Moyo is given what makes it spend the same. The result has both means.
"""

import argparse
import logging
import sys
from pathlib import Path

from moyo import lab
from moyo.errors import MoyoError
from public_data import DATA

MOYO = "default --use opening=none"
OPENINGS = DATA / "othello" / "openings.txt"
TRIAL_GAMES, TRIAL_TIME = 6, 0.05


def play(options, games, time, out=None):
    return lab.match(
        {"Moyo": options.moyo, "peer": options.peer},
        game="othello",
        games=games,
        time=time,
        openings=OPENINGS,
        seed=options.seed,
        workers=options.workers,
        out=out,
    )


def equal_time(options):
    ours, theirs = play(options, TRIAL_GAMES, TRIAL_TIME).players
    return round(TRIAL_TIME * theirs.seconds_per_move / ours.seconds_per_move, 3)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("peer", help="gtp:COMMAND or nboard:COMMAND")
    parser.add_argument("--moyo", default=MOYO, help="our player, as `moyo match` takes it")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--time", type=float, help="for a move")
    parser.add_argument("--workers", type=int, default=1, help="games at a time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a folder; with --time, it resumes")
    options = parser.parse_args()
    logging.basicConfig(format="moyo: %(message)s")
    try:
        print(play(options, options.games, options.time or equal_time(options), options.out))
    except MoyoError as error:
        sys.exit(f"not played: {error}")


if __name__ == "__main__":
    main()
