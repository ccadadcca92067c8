"""The share of professional moves that get a specific reason, in games that nothing learned from.

python benchmarks/go_reasons.py [--games N] [--skip N] [--lineup NAME]
"""

import argparse
from collections import Counter

from moyo import Engine
from moyo.games.base import Turn
from moyo.lab.statistics import wilson
from public_data import counted_games

STAGES = (50, 100, 150, 200, 1000)  # the last move of each

# True, but they do not say what a move is for. Nor do warnings.
EMPTY = {"joseki.tenuki", "shape.empty_triangle"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--lineup", default="default")
    given = parser.parse_args()
    moves, explained, beyond_shape, modules = Counter(), Counter(), 0, Counter()
    with Engine(given.lineup, visits=1) as engine:
        for boards in counted_games(given.games, given.skip):
            for board in boards:
                if isinstance(board.step, Turn):
                    speakers = {
                        claim.module
                        for claim in engine.why(board).claims
                        if not claim.is_warning
                        and f"{claim.module}.{claim.reason.kind}" not in EMPTY
                    }
                    stage = next(last for last in STAGES if board.move_number <= last)
                    moves[stage] += 1
                    explained[stage] += bool(speakers)
                    beyond_shape += bool(speakers - {"shape"})
                    modules.update(speakers)
    total = moves.total()
    _, low, high = wilson(explained.total(), total)
    print(f"{explained.total() / total:.1%} ({low:.1%} to {high:.1%}) of {total:,} moves")
    print(f"without the names of shapes: {beyond_shape / total:.1%}")
    print(", ".join(f"to move {last}: {explained[last] / moves[last]:.0%}" for last in moves))
    print(", ".join(f"{name} {count / total:.0%}" for name, count in modules.most_common()))


if __name__ == "__main__":
    main()
