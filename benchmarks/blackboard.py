"""The framework's own cost, takeback and resume.

python benchmarks/blackboard.py [--visits N] [--lineup NAME]
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from moyo import Advice, Choice, Game, Lineup, Position, RatedMove, implements, module_type

MOVES = 250
RESUME = """
import sys, time
from moyo import Game
with Game(size=9, lineup=sys.argv[2], visits=2) as other:  # the imports, and numba's own
    other.engine.prepare()
began = time.perf_counter()
game = Game(file=sys.argv[1])
analysis = game.analyse("move")
print(time.perf_counter() - began, game.position.move_number, *analysis.how.values())
game.close()
"""


def trivial_module(number):
    cls = module_type(number, name=f"idle{number}")(
        type("Idle", (), {"__annotations__": {"advice": tuple[RatedMove, ...]}})
    )

    def idle(position: Position):
        return cls(())

    return implements(cls)(idle)


def overhead(count):
    """Seconds for each module and move, when no module does any work."""

    @implements(Choice)
    def passing(advice: Advice) -> Choice:
        return Choice(0)

    modules = [trivial_module(2000 + index) for index in range(count - 1)]
    dropped = {name: "none" for name in Lineup.load("random").graph.modules if name != "board"}
    with Game(lineup="random", plugins=modules, use=dropped | {"move": passing}) as game:
        times = []
        for _ in range(500):
            game.tree.add(game.position.play(0).step)
            began = time.perf_counter()
            analysis = game.analyse("move")
            times.append(time.perf_counter() - began)
        assert len(analysis.findings) == count
    return statistics.median(times) / count


def self_play(game):
    effort = game.engine.effort._replace(may_resign=False, avoid=frozenset({0}))
    while game.position.move_number < MOVES:
        game.genmove(effort)
    game.analyse("move")


def takeback(game):
    """Seconds to take a move back and have every module's result in hand."""
    game.undo()
    game.analyse("move")
    game.redo()
    times = []
    for _ in range(500):
        began = time.perf_counter()
        game.undo()
        analysis = game.analyse("move")
        times.append(time.perf_counter() - began)
        assert "computed" not in analysis.how.values()
        game.redo()
    return statistics.median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lineup", default="default")
    parser.add_argument("--visits", type=int, default=400)
    options = parser.parse_args()
    for count in (7, 100):
        print(
            f"framework, {count} modules: {1e6 * overhead(count):.1f} us for each module and move"
        )
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.moyo")
        with Game(lineup=options.lineup, visits=options.visits, seed=1, file=file) as game:
            self_play(game)
            print(f"takeback at move {MOVES}, with the disk write: {1e3 * takeback(game):.3f} ms")
            game.tree.file = None
            print(f"takeback at move {MOVES}, without it: {1e3 * takeback(game):.3f} ms")
        print(f"file of {MOVES} analysed moves: {file.stat().st_size / 1e6:.1f} MB")
        command = [sys.executable, "-c", RESUME, file, options.lineup]
        runs = [subprocess.check_output(command, text=True).split() for _ in range(3)]
        seconds = statistics.median(float(run[0]) for run in runs)
        print(
            f"resume at move {runs[0][1]}: {1e3 * seconds:.0f} ms, "
            f"{runs[0].count('restored')} modules restored"
        )


if __name__ == "__main__":
    main()
