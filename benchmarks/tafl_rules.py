"""Tafl's rules against all of OpenTafl's playouts, its perft counts and games between people.

python benchmarks/tafl_rules.py
"""

import sys
import time
from collections import Counter
from pathlib import Path

from moyo.games.tafl import TAFL
from public_data import DATA

sys.path.append(str(Path(__file__).parents[1] / "tests" / "tafl"))
import tafl_oracles as oracles

TIMED = 10**7  # leaves, from which a count is timed


def tally(title, games):
    made, wrong = Counter(), []
    for number, checks in enumerate(map(list, games)):
        made.update(what for what, *_ in checks)
        wrong += [(number, *check) for check in oracles.differences(checks)]
    print(f"{title}: {len(wrong)} differences in", ", ".join(f"{n:,} {w}" for w, n in made.items()))
    for difference in wrong[:10]:
        print("  game {}: {} is {}, not {}, at ply {}".format(*difference))
    return len(wrong)


def perft(strings):
    rows, wrong = oracles.table(DATA / "tafl/perft.tsv"), 0
    TAFL.perft(TAFL.start(TAFL.setup()), 2)
    for row in rows:
        board = TAFL.start(TAFL.setup(rules=strings[row["variant"]]))
        depth, expected, began = int(row["depth"]), int(row["leaves"]), time.process_time()
        count = TAFL.perft(board, depth)
        seconds, name = time.process_time() - began, f"{row['variant']} {depth}"
        if count > TIMED:
            print(f"  {name}: {count:,} in {seconds:.2f} s, {count / seconds / 1e6:.0f} M leaves/s")
        if count != expected:
            theirs = oracles.berserk_perft_as_opentafl(board, depth)
            print(f"  {name}: {count:,}, not {expected:,}; with any berserk move, {theirs:,}")
            wrong += theirs != expected
    print(f"perft: {wrong} of {len(rows)} counts differ without explanation")
    return wrong


if __name__ == "__main__":
    strings = oracles.opentafl_strings(DATA)
    people = oracles.table(DATA / "tafl/human-games.tsv.xz")
    wrong = tally("playouts", map(oracles.playout_checks, oracles.playouts(DATA)))
    wrong += tally("human games", (oracles.human_checks(game, strings) for game in people))
    sys.exit(bool(wrong + perft(strings)))
