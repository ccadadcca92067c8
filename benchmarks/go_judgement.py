"""Safety, influence, territory and attack during professional games.

python benchmarks/go_judgement.py [--games N] [--every N] [--use TYPE=IMPL]

Strength, ownership and the lead are compared with how each game ended, so their errors include
all that the players did later. Advice is compared with the move played.
"""

import argparse
from collections import Counter, defaultdict
from itertools import islice, pairwise

import numpy as np

from moyo import Engine, Lineup
from moyo.games.go.types.territory import SIGN
from public_data import counted_games

TYPES = ("safety", "influence", "territory", "attack")


def errors(now, end, board):
    stones = [(stone, group) for group in now["safety"] for stone in group.stones]
    lived = [end.ownership[stone] * SIGN[group.colour] > 0 for stone, group in stones]
    strengths = np.array([group.strength for _, group in stones])
    missed = (now["territory"].ownership - end.ownership)[list(board.points)]
    return {
        "strength, squared error": np.mean((strengths - lived) ** 2),
        "ownership, squared error": np.mean(missed**2),
        "lead, error in points": abs(now["territory"].lead - end.lead),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--every", type=int, default=5, help="moves")
    parser.add_argument("--use", action="append", default=[])
    args = parser.parse_args()
    lineup = Lineup.load("classic", use=dict(pair.split("=") for pair in args.use))
    figures, times = defaultdict(list), defaultdict(list)
    advised, played, explained = Counter(), Counter(), Counter()
    with Engine(lineup, threads=1, seed=0) as engine:
        engine.prepare()
        for boards in counted_games(args.games):
            end = engine.ask("verdict", boards[-1])
            for board, later in islice(pairwise(boards), args.every, None, args.every):
                now, after = (engine.blackboard.analyse(each, TYPES) for each in (board, later))
                for name, error in errors(now, end, board).items():
                    figures[name].append(error)
                for name in TYPES:
                    times[name].append(1000 * after.findings[name].seconds)
                    moves = [rated.move for rated in getattr(now[name], "advice", ())]
                    advised[name] += len(moves)
                    played[name] += later.last_move in moves
                    explained[name] += any(now[name].effects(after[name], board, later.last_move))
    positions = len(times["safety"])
    print(f"{args.games} games, {positions} positions")
    for name, values in figures.items():
        print(f"{name}: {np.mean(values):.3f}")
    for name in TYPES:
        print(
            f"{name}: median {np.median(times[name]):.2f} ms; {advised[name]} moves rated,"
            f" {played[name]} played; has something to say of {explained[name] / positions:.0%}"
        )


if __name__ == "__main__":
    main()
