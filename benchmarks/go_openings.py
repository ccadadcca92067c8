"""Joseki and fuseki on professional games that they were not mined from: time, and first choices.

Run: python benchmarks/go_openings.py [GAMES]
"""

import statistics
import sys
import time
from itertools import islice

from moyo import Lineup
from moyo.blackboard.helpers import Helpers
from moyo.games.base import Turn
from moyo.games.go import GO
from public_data import DATA

MOVES = 60


def measure(name, implementation, helper, games):
    graph = Lineup.load("classic").changed({name: implementation}).graph
    began = time.process_time()
    book = Helpers().get(graph, helper)
    loading = time.process_time() - began
    seconds, advised, first = [], 0, 0
    for record in games:
        board = GO.start(record.setup)
        for node in islice(record.root.main_line(), MOVES + 1):
            if isinstance(node.step, Turn):
                began = time.process_time()
                advice = graph.modules[name].implementation(board, book).advice
                seconds.append(time.process_time() - began)
                ranked = sorted(advice, key=lambda rated: -rated.value * rated.confidence)
                moves = [rated.move for rated in ranked]
                advised += node.step.move in moves
                first += node.step.move in moves[:1]
            board = GO.advance(board, node.step)
    print(
        f"{name}={implementation}: loads in {1000 * loading:.0f} ms; "
        f"{1000 * statistics.mean(seconds):.2f} ms a move, "
        f"{1000 * statistics.quantiles(seconds, n=100)[-1]:.2f} ms at the 99th percentile; "
        f"of {len(seconds):,} moves among the first {MOVES}, {advised / len(seconds):.1%} advised "
        f"and {first / len(seconds):.1%} its first choice"
    )


if __name__ == "__main__":
    files = sorted((DATA / "go/scored").glob("pro*.sgf"))
    records = (record for file in files for record in GO.read(file) if record.setup.width == 19)
    games = list(islice(records, int(sys.argv[1]) if sys.argv[1:] else 100))
    if not games:
        sys.exit("the public test data is missing; set MOYO_DATA")
    measure("joseki", "inner", "joseki_dictionary", games)
    measure("joseki", "similar", "joseki_dictionary", games)
    measure("fuseki", "big_points", "fuseki_book", games)
