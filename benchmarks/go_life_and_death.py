"""How true the whole-board result of life_and_death is, over professional games.

Each new fate that it reads is put to the question `fate`, which reads far deeper. For the public
suites, use `moyo compare regression/ --type life_and_death`.

python benchmarks/go_life_and_death.py [--games N] [--nodes N] [--use IMPL]
"""

import argparse
from collections import Counter, defaultdict

from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import Status
from public_data import counted_games


def new_fates(blackboard, boards):
    """Each with the result that it is from."""
    seen = set()
    for board in boards[1:]:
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
        for boards in counted_games(args.games):
            for result, fate in new_fates(blackboard, boards):
                deeper[fate.status, fate.basis][result.fate(fate.stones[0]).status.value] += 1
    for (status, basis), found in sorted(deeper.items()):
        print(f"{status:9} {basis:9} {found[status]} of {found.total()} stand; {dict(found)}")


if __name__ == "__main__":
    main()
