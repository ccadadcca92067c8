"""What the lab costs, and whether its statistics keep their promises.

    python benchmarks/lab.py [overhead] [scaling] [memory] [statistics] [--games N] [--runs N]

overhead    processor time a move in a match of `random`, less that of its engines in a bare loop
scaling     games a second with two workers against one, once they have started
memory      of the parent and its workers over a long match of `random` on 9x9
statistics  how often intervals cover the truth, and how often the SPRT errs, in simulated matches
"""

import argparse
import functools
import itertools
import random
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from moyo import Choice, Engine, lab
from moyo.lab.statistics import Sprt, elo_of, expected_score, ratings, score

SAMPLE_SECONDS = 1.0  # seldom, since sampling takes processor time from the second worker
WARM = 0.1  # the share of a match that is left out, as starting up
SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
# How two games of a pair go: the share of draws, and the Elo that the opening gives one colour.
MODELS = {"even openings": (0.0, 0), "lopsided openings": (0.0, 300), "40% draws": (0.4, 100)}


class Sample(NamedTuple):
    games: int
    seconds: float
    processor: float  # seconds, in every process
    parent: float  # MiB
    workers: float


def watched_match(games, workers, size=9):
    """A match's result, and samples from the part of it in which every worker was at work."""
    samples, finished, me = [], threading.Event(), psutil.Process()

    def watch(records):
        played = 0
        while not finished.wait(SAMPLE_SECONDS):
            while (records / f"{played + 1:05}.sgf").exists():
                played += 1
            with suppress(psutil.Error):
                family = [me, *me.children(recursive=True)]
                own = sum(sum(each.cpu_times()[:2]) for each in family) - time.thread_time()
                parent, *others = (each.memory_info().rss / 2**20 for each in family)
                if WARM * games <= played < games - 2 * workers:
                    samples.append(Sample(played, time.monotonic(), own, parent, sum(others)))

    with tempfile.TemporaryDirectory() as folder:
        watcher = threading.Thread(target=watch, args=(Path(folder) / "games",))
        watcher.start()
        try:
            terms = {"games": games, "size": size, "workers": workers, "seed": 1, "out": folder}
            result = lab.match("random", "random", **terms, progress=False)
        finally:
            finished.set()
            watcher.join()
    if len(samples) < 2:
        raise SystemExit("the match was too short to measure; give more --games")
    return result, samples


def per_game(samples, field):
    first, last = samples[0], samples[-1]
    return (getattr(last, field) - getattr(first, field)) / (last.games - first.games)


def bare_loop(games, size):
    """Processor seconds a move for what a game needs anyway: choosing, playing and counting."""
    with Engine("random", threads=1) as first, Engine("random", threads=1) as second:
        game, moves, began = first.game, 0, 0.0
        for number in range(games + 1):
            position, turns = game.start(game.setup(size)), itertools.cycle((first, second))
            for engine in (first, second):
                engine.blackboard.seed = random.getrandbits(31)
                engine.blackboard.forget()
            while not position.over:
                position = position.play(next(turns).think(position)[Choice].move)
            position.result(first.dead_pieces(position) & second.dead_pieces(position))
            moves += position.move_number
            if not number:  # that game loaded the kernels
                moves, began = 0, time.process_time()
        return (time.process_time() - began) / moves


def overhead(options):
    for size, games in ((9, options.games or 600), (19, (options.games or 600) // 4)):
        result, samples = watched_match(games, 1, size)
        moves = sum(player.moves for player in result.players) / result.games
        whole, bare = per_game(samples, "processor") / moves, bare_loop(games // 4, size)
        print(
            f"{size}x{size}: lab overhead {1000 * (whole - bare):.3f} ms a move "
            f"({1000 * whole:.3f} in a match, {1000 * bare:.3f} in a bare loop)"
        )


def scaling(options):
    games = options.games or 3000
    one, two = (1 / per_game(watched_match(games, count)[1], "seconds") for count in (1, 2))
    print(f"games a second: {one:.1f} with one worker, {two:.1f} with two: {two / one:.2f}x")


def memory(options):
    _, samples = watched_match(options.games or 10_000, 2)
    for sample in [*samples[: -1 : max(len(samples) // 5, 1)], samples[-1]]:
        print(f"game {sample.games}: parent {sample.parent:.1f} MiB, workers {sample.workers:.1f}")


def pair_odds(lead, draws, bias):
    """The chance of each of SCORES, such that the mean is what this Elo lead implies."""
    low, high = -2000.0, 2000.0
    for _ in range(50):
        middle = (low + high) / 2
        games = []
        for side in (bias, -bias):
            expected = expected_score(middle + side)
            drawn = draws * 4 * expected * (1 - expected)  # fewer, the more uneven the game
            games.append([1 - expected - drawn / 2, drawn, expected - drawn / 2])
        odds = np.convolve(*games).clip(0)
        low, high = (middle, high) if elo_of(odds @ SCORES) < lead else (low, middle)
    return odds / odds.sum()


def statistics(options):
    chance, runs = np.random.default_rng(0), options.runs

    @functools.cache
    def interval(counts):
        return score(dict(zip(SCORES, counts, strict=True)))

    @functools.cache
    def verdict(test, counts):
        return test.verdict(dict(zip(SCORES, counts, strict=True)))

    def sequential(test, odds):
        counts = [0] * len(SCORES)
        while True:
            for index in chance.choice(len(SCORES), 64, p=odds):
                counts[index] += 1
                if found := verdict(test, tuple(counts)):
                    return found, sum(counts)

    print(f"{runs} simulated matches for each figure")
    for name, model in MODELS.items():
        for pairs in (5, 20, 200):
            shares = []
            for lead in (0, 100, 300, 600):
                played = chance.multinomial(pairs, pair_odds(lead, *model), runs).tolist()
                found, truth = (interval(tuple(counts)) for counts in played), expected_score(lead)
                shares.append(f"{np.mean([x.low <= truth <= x.high for x in found]):.1%} at {lead}")
            print(f"{name}, {pairs} pairs: intervals cover {', '.join(shares)} Elo")
        for test in (Sprt(0, 150), Sprt(0, 50)):
            for lead, wrong in ((test.elo0, "H1"), (test.elo1, "H0")):
                odds = pair_odds(lead, *model)
                found, lengths = zip(*(sequential(test, odds) for _ in range(runs)), strict=True)
                print(
                    f"{name}, SPRT {test.elo0},{test.elo1} at {lead} Elo: wrong in "
                    f"{found.count(wrong) / runs:.1%}, after {np.mean(lengths):.0f} pairs"
                )
        truth, covered = (150, 50, 0, -200), Counter()
        odds = {
            (a, b): pair_odds(truth[a] - truth[b], *model)
            for a, b in itertools.combinations(range(len(truth)), 2)
        }
        for _ in range(runs):
            played = {
                key: dict(zip(SCORES, chance.multinomial(10, each), strict=True))
                for key, each in odds.items()
            }
            rated = zip(ratings(len(truth), played), truth, strict=True)
            covered.update(rating.low <= true <= rating.high for rating, true in rated)
        print(f"{name}, round robin of 4: ratings cover {covered[True] / covered.total():.1%}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (overhead, scaling, memory, statistics)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--games", type=int)
    parser.add_argument("--runs", type=int, default=2000)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    for name in arguments.parts or parts:
        parts[name](arguments)
