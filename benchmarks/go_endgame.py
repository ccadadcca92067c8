"""How often the endgame's best moves hold the one played, late in professional games.

python benchmarks/go_endgame.py [--games N] [--skip N] [--last MOVES] [--lineup NAME]
"""

import argparse
import itertools
import statistics
from collections import Counter

from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import Initiative
from moyo.games.go.bearings import steps
from public_data import counted_games

NEARBY = 2  # steps, within which the next move is taken for an answer


def observe(endgame, side, move, reply):
    """Whether each statement holds of this move."""
    ranked = [rated.move for rated in sorted(endgame.advice, key=lambda rated: -rated.value)]
    play = endgame.play_at(move, side)
    yield "the move played has a value, or is neutral", bool(play) or move in endgame.neutral
    yield "it is the best at its boundary", move in ranked
    for rank in (1, 3, 5):
        yield f"it is among the {rank} largest on the board", move in ranked[:rank]
    if play:
        yield "when it has a value, it is the best at its boundary", move in ranked
        is_sente = play.initiative in (Initiative.SENTE, Initiative.DOUBLE_SENTE)
        if is_sente or len(play.line) == 1:
            kind = "sente" if is_sente else "one-move gote"
            yield f"a {kind} is answered", steps(move, reply) <= NEARBY


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--skip", type=int, default=10)
    parser.add_argument("--last", type=int, default=80)
    parser.add_argument("--lineup", default="classic")
    args = parser.parse_args()
    held, seen, seconds = Counter(), Counter(), []
    with Blackboard(Lineup.load(args.lineup), threads=1) as blackboard:
        for boards in counted_games(args.games, args.skip):
            for played, answered in itertools.pairwise(boards[-args.last :]):
                board, step, reply = played.previous, played.step, answered.step
                finding = blackboard.analyse(board, ["endgame"]).findings["endgame"]
                seconds.append(finding.seconds)
                for statement, holds in observe(finding.result, *step, reply.move):
                    held[statement] += holds
                    seen[statement] += 1
    for statement, count in seen.items():
        print(f"{statement:54} {held[statement] / count:4.0%} of {count}")
    print(f"median {1000 * statistics.median(seconds):.1f} ms a move")


if __name__ == "__main__":
    main()
