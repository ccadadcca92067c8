"""How often the endgame's best moves hold the one played, late in professional games.

python benchmarks/endgame.py [--games N] [--skip N] [--last MOVES] [--lineup NAME]
"""

import argparse
import itertools
import os
import statistics
from collections import Counter
from pathlib import Path

from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import GO, Initiative
from moyo.games.go.points import coordinates
from moyo.games.go.records import read_records

DATA = Path(os.environ.get("MOYO_DATA", Path(__file__).parents[2] / "shared"))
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
        steps = sum(abs(a - b) for a, b in zip(*map(coordinates, (move, reply)), strict=True))
        is_sente = play.initiative in (Initiative.SENTE, Initiative.DOUBLE_SENTE)
        if is_sente or len(play.line) == 1:
            yield f"a {'sente' if is_sente else 'one-move gote'} is answered", steps <= NEARBY


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--skip", type=int, default=10)
    parser.add_argument("--last", type=int, default=80)
    parser.add_argument("--lineup", default="classic")
    args = parser.parse_args()
    records = read_records(DATA / "go/scored/pro.sgf")
    held, seen, seconds = Counter(), Counter(), []
    with Blackboard(Lineup.load(args.lineup), threads=1) as blackboard:
        for record in itertools.islice(records, args.skip, args.skip + args.games):
            steps = [node.step for node in record.line()[1:]]
            board = GO.replay(record.setup, steps[: -args.last])
            for step, reply in itertools.pairwise(steps[-args.last :]):
                finding = blackboard.analyse(board, ["endgame"]).findings["endgame"]
                seconds.append(finding.seconds)
                for statement, holds in observe(finding.result, *step, reply.move):
                    held[statement] += holds
                    seen[statement] += 1
                board = GO.advance(board, step)
    for statement, count in seen.items():
        print(f"{statement:54} {held[statement] / count:4.0%} of {count}")
    print(f"median {1000 * statistics.median(seconds):.1f} ms a move")


if __name__ == "__main__":
    main()
