"""The readers over whole professional games: incremental against from scratch, and on two threads.

Each type's line is the time inside its module, and `update` the whole call to the blackboard. They
are on the clock, so they want a quiet machine; `cpu` is the same call in CPU time.

python benchmarks/go_readers.py [--games N] [--skip N] [--moves N] [--every N] [--types NAME ...]
    [--lineup NAME] [--use TYPE=IMPL] [--set TYPE.OPTION=VALUE]
"""

import argparse
import gc
import statistics
import time
from typing import NamedTuple

from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import GO
from moyo_helpers.go.life_and_death import eye_game
from public_data import counted_games

READERS = range(400, 1500)  # by number: from ladders to ko


class Update(NamedTuple):
    milliseconds: dict  # by line of the report
    packed: dict  # by type
    reuse: dict  # by type: the readings reused, and those made


def timed(blackboard, board, types):
    blackboard.analyse(board, ["chains"])
    began, began_cpu = time.perf_counter(), time.process_time()
    findings = blackboard.analyse(board, types).findings
    seconds = {"update": time.perf_counter() - began, "cpu": time.process_time() - began_cpu}
    seconds |= {name: findings[name].seconds for name in types}
    return Update(
        {name: 1000 * value for name, value in seconds.items()},
        {name: findings[name].packed for name in types},
        {name: (findings[name].reused, findings[name].fresh) for name in types},
    )


def blank(lineup, threads):
    eye_game.solved.cache_clear()  # or one run would profit by the shapes that another has solved
    return Blackboard(lineup, threads=threads)


def follow(lineup, boards, types, threads):
    with blank(lineup, threads) as blackboard:
        return [timed(blackboard, board, types) for board in boards]


def from_scratch(lineup, board, types):
    with blank(lineup, threads=1) as blackboard:
        blackboard.analyse(board.previous, ["chains"])  # so that starting up is not timed
        return timed(blackboard, board, types)


def report(label, one, sampled):
    times = [update.milliseconds[label] for update in one]
    again, scratch = (
        statistics.mean(pair[way].milliseconds[label] for pair in sampled) for way in (0, 1)
    )
    typical = statistics.median(b.milliseconds[label] / a.milliseconds[label] for a, b in sampled)
    reused, fresh = map(sum, zip(*(update.reuse.get(label, (0, 0)) for update in one), strict=True))
    print(
        f"{label:15} median {statistics.median(times):6.2f} ms, "
        f"mean {statistics.mean(times):6.2f}, worst {max(times):4.0f}; "
        f"scratch {scratch:7.2f} ms, {scratch / again:4.1f}x in all, {typical:4.1f}x at the median"
        + (f"; {reused} of {reused + fresh} readings reused" if fresh else "")
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--moves", type=int, help="of each game")
    parser.add_argument("--every", type=int, default=3, help="how often to analyse from scratch")
    parser.add_argument("--types", nargs="+")
    parser.add_argument("--lineup", default="classic")
    parser.add_argument("--use", action="append", default=[])
    parser.add_argument("--set", action="append", default=[])
    args = parser.parse_args()
    use, options = (dict(pair.split("=") for pair in pairs) for pairs in (args.use, args.set))
    lineup = Lineup.load(args.lineup, use=use, options=options)
    with Blackboard(lineup, threads=1) as warming:
        modules = warming.graph.modules.items()
        types = args.types or [name for name, module in modules if module.type.number in READERS]
        for board in GO.rehearsal():
            timed(warming, board, types)
    one, two, sampled = [], [], []
    for game in counted_games(args.games, args.skip):
        boards = game[1:][: args.moves]
        gc.collect()
        gc.freeze()  # or collecting what is kept for comparison would be timed
        one += (updates := follow(lineup, boards, types, threads=1))
        two += follow(lineup, boards, types, threads=2)
        for board, update in list(zip(boards, updates, strict=True))[:: args.every]:
            sampled.append((update, from_scratch(lineup, board, types)))
    pairs = [*sampled, *zip(one, two, strict=True)]
    unequal = [name for a, b in pairs for name in types if a.packed[name] != b.packed[name]]
    print(f"{args.games} games, {len(one)} positions, {len(sampled)} also from scratch")
    print(f"{len(unequal)} unequal results", *sorted(set(unequal)))
    for label in (*types, "update", "cpu"):
        report(label, one, sampled)
    alone, together = ([update.milliseconds["update"] for update in each] for each in (one, two))
    print(
        f"two threads: median {statistics.median(together):.2f} ms, "
        f"{sum(alone) / sum(together):.2f}x as fast as one"
    )
    raise SystemExit(bool(unequal))


if __name__ == "__main__":
    main()
