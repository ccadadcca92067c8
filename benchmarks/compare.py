"""What `compare` itself costs for each case, and what a second worker gains.

    python benchmarks/compare.py [--cases N] [--seconds S]

The cost is the slope between a short run and a long one of an implementation that does nothing,
so it leaves out the start of the processes. It includes reading the suite and setting up each
position. The gain is over whole runs, start included, of S seconds of work for one worker.
"""

import argparse
import random
import resource
import tempfile
import time
from pathlib import Path

from moyo import Choice, implements, lab
from moyo.games.go import GO, PASS
from moyo.play.tree import record_of

MOVES = 200
FEW = 200
WORK = 0.02  # CPU seconds in a case


@implements(Choice)
def idle(*, seconds: float = 0.0) -> Choice:
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass
    return Choice(PASS)


def run(suite: Path, cases: int, workers: int, work: float = 0.0) -> tuple[float, float]:
    """Wall seconds, and the CPU seconds of all the processes."""

    def clocks() -> tuple[float, float]:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime

    before = clocks()
    settings = {"lineup": "random", "plugins": [idle], "progress": False}
    found = lab.compare(
        suite, "move", f"idle,seconds={work}", limit=cases, workers=workers, **settings
    )
    assert found.rows[0].counts["wrong"] + found.rows[0].solved == cases
    after = clocks()
    return after[0] - before[0], after[1] - before[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=20_000)
    parser.add_argument("--seconds", type=float, default=60.0)
    arguments = parser.parse_args()
    busy = int(arguments.seconds / WORK)
    games = [list(GO.random_game(GO.setup(), random.Random(n), MOVES))[-1] for n in range(10)]
    text = "".join(GO.write(record_of(end.setup, end.steps())) for end in games)
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder, "games.sgf")
        suite.write_text(text * (max(arguments.cases, busy) // (MOVES * len(games)) + 2), "utf-8")
        run(suite, FEW, 1)
        short, long = run(suite, FEW, 1), run(suite, FEW + arguments.cases, 1)
        wall, cpu = (1000 * (b - a) / arguments.cases for a, b in zip(short, long, strict=True))
        print(f"each case: {wall:.3f} ms, {cpu:.3f} ms of CPU; each run: {short[0]:.1f} s")
        if busy:
            one, two = (run(suite, busy, workers, WORK)[0] for workers in (1, 2))
            print(f"{busy} cases: 1 worker {one:.1f} s, 2 workers {two:.1f} s: {one / two:.2f}x")


if __name__ == "__main__":
    main()
