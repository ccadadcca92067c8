"""How often the patterns alone, and the council, choose the professional's move.

python benchmarks/go_prediction.py [--games N] [--council-games N] [--lineup NAME]

The games are counted ones, from which nothing was learned.
"""

import argparse
import time
from itertools import pairwise

import numpy as np

from moyo import Choice, Effort, Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import Shape
from public_data import counted_games


def moves_of(boards):
    """Each board, and the move that was played on it."""
    return [(board, later.last_move) for board, later in pairwise(boards) if later.last_move]


def measure(name, choose, count):
    games = list(map(moves_of, counted_games(count)))
    choose(games[0][0][0])  # to load the kernels
    began = time.process_time()
    hits = np.array([sum(choose(board) == move for board, move in game) for game in games])
    moves = np.array([len(game) for game in games])
    milliseconds, share = (
        1000 * (time.process_time() - began) / moves.sum(),
        hits.sum() / moves.sum(),
    )
    # By game, since the moves of one game are not independent.
    error = 1.96 * np.std(hits - share * moves, ddof=1) * len(games) ** 0.5 / moves.sum()
    print(f"{name}: {share:.1%} ± {error:.1%} of {moves.sum()} moves, {milliseconds:.2f} ms each")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--council-games", type=int, default=20)
    parser.add_argument("--lineup", default="classic")
    options = parser.parse_args()
    with Blackboard(Lineup.load(options.lineup, use={"move": "council"}), threads=1) as blackboard:

        def by_shape(board):
            return blackboard.get(Shape, board).chances.argmax()

        def by_council(board):
            return blackboard.get(Choice, board, Effort(visits=1)).move

        measure("shape", by_shape, options.games)
        measure("shape, in the council's games", by_shape, options.council_games)
        measure("council", by_council, options.council_games)


if __name__ == "__main__":
    main()
