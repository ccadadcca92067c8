"""How true the whole-board result of life_and_death is, over professional games.

Each new fate that it reads is put to the question `fate`, which reads far deeper. For the public
suites, use `moyo compare regression/ --type life_and_death`.

python benchmarks/life_and_death.py [--games N] [--nodes N] [--use IMPL]
"""

import argparse
import itertools
import os
from collections import Counter, defaultdict
from pathlib import Path

from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import GO, Status
from moyo.games.go.records import read_records

DATA = Path(os.environ.get("MOYO_DATA", Path(__file__).parents[2] / "shared"))


def new_fates(blackboard, record):
    """Each with the result that it is from."""
    board, seen = GO.start(record.setup), set()
    for node in record.line()[1:]:
        board = GO.advance(board, node.step)
        result = blackboard.get("life_and_death", board)
        for fate in result:
            if fate.status != Status.UNKNOWN and (fate.stones, fate.status) not in seen:
                seen.add((fate.stones, fate.status))
                yield result, fate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--nodes", default="50000")
    parser.add_argument("--use", default="reading")
    args = parser.parse_args()
    options = {"life_and_death.question_nodes": args.nodes}
    lineup = Lineup.load("classic", use={"life_and_death": args.use}, options=options)
    deeper = defaultdict(Counter)
    with Blackboard(lineup, threads=1) as blackboard:
        for record in itertools.islice(read_records(DATA / "go/scored/pro.sgf"), args.games):
            for result, fate in new_fates(blackboard, record):
                deeper[fate.status, fate.basis][result.fate(fate.stones[0]).status.value] += 1
    for (status, basis), found in sorted(deeper.items()):
        print(f"{status:9} {basis:9} {found[status]} of {found.total()} stand; {dict(found)}")


if __name__ == "__main__":
    main()
