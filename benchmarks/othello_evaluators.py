"""How far Othello's evaluators are from the exact score, and how quick they are.

    python benchmarks/othello_evaluators.py [--positions N] [--file TABLES.npz]

The positions are from the Thor games that training keeps aside. The database gives the score at
24 empties, and the solver the others. Errors are root mean squares, in discs.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from moyo import kernel
from moyo.games.othello import evaluation_of
from moyo.games.othello.discs import DISC
from moyo_apps.train.othello.lessons import MOVES, SOLVED_MOVE, read_library
from moyo_helpers.othello.endgame.solver import Solver
from moyo_helpers.othello.patterns.files import SHIPPED, evaluation_in
from moyo_helpers.othello.rules_of_thumb import by_features, by_squares
from public_data import DATA

GAMES = DATA / "othello" / "games" / "wthor-1977-2025.txt.xz"
SOLVED_EMPTIES = (8, 12, 16, 20)
TABLE_BYTES = 2**24
TIMED_RUNS = 500


def solved(aside, empties, most):
    lessons = aside[:, MOVES - empties]
    lessons = np.random.default_rng(0).permutation(lessons[lessons["mover"] != 0])[:most]
    solver = Solver(TABLE_BYTES)
    for lesson in lessons:
        solver.begin()
        *_, exact = solver.deepen(int(lesson["mover"]), int(lesson["other"]))
        lesson["lead"] = exact.score
    return lessons


def judge(evaluation):
    evaluate = evaluation.evaluate

    @kernel
    def fill(weights, lessons, values):
        for number in range(len(lessons)):
            values[number] = evaluate(weights, lessons[number], 0) / DISC

    def values_of(lessons):
        fill(evaluation.weights, lessons, values := np.empty(len(lessons)))
        return values

    return values_of


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--positions", type=int, default=1000, help="to solve, for each column")
    parser.add_argument("--file", type=Path, default=SHIPPED)
    options = parser.parse_args()
    aside = read_library(GAMES).aside
    exams = {empties: solved(aside, empties, options.positions) for empties in SOLVED_EMPTIES}
    exams[MOVES - SOLVED_MOVE] = aside[:, SOLVED_MOVE].copy()
    print("empties   ", *(f"{empties:6}" for empties in exams), "  ns a position")
    print("positions ", *(f"{len(lessons):6}" for lessons in exams.values()))
    for name, evaluation in (
        ("squares", evaluation_of(by_squares)),
        ("classic", evaluation_of(by_features)),
        ("patterns", evaluation_in(options.file)),
    ):
        values_of = judge(evaluation)
        errors = [
            np.sqrt(np.mean((values_of(each) - each["lead"]) ** 2)) for each in exams.values()
        ]
        timed, began = exams[max(SOLVED_EMPTIES)], time.process_time()
        for _ in range(TIMED_RUNS):
            values_of(timed)
        each = (time.process_time() - began) / TIMED_RUNS / len(timed)
        print(f"{name:10}", *(f"{error:6.2f}" for error in errors), f"{each * 1e9:6.0f}")


if __name__ == "__main__":
    main()
