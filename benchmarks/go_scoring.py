"""How often `territory` gets finished games right, and what it costs.

python benchmarks/go_scoring.py [--lineup NAME] [--territory IMPLEMENTATION] [--all]

Two games in three were used for tuning, and are left out without --all.
"""

import argparse
import json
import re
import time

import numpy as np

from moyo import Engine, Lineup
from moyo.games.base import Edit
from moyo.games.go import BLACK, GO, WHITE
from moyo.games.go.records import read_records
from public_data import DATA, boards_of, is_kept_aside


def timed(work, *args):
    began = time.process_time()
    return work(*args), time.process_time() - began


def counted_games(engine, path, everything):
    errors, winners, seconds = [], 0, []
    for number, record in enumerate(read_records(path)):
        if everything or is_kept_aside(f"{path.stem} {number}"):
            reply, spent = timed(engine.ask, "final_score", boards_of(record)[-1])
            lead = 0 if reply == "0" else float(reply[2:]) * (1 if reply[0] == "B" else -1)
            true = record.result.margin * (1 if record.result.winner == BLACK else -1)
            errors.append(abs(lead - true))
            winners += lead * true > 0
            seconds.append(spent)
    print(
        f"{path.name}: of {len(errors)} games, {winners} winners, {errors.count(0)} exact margins,"
        f" {sum(error <= 1 for error in errors)} within a point; {np.mean(seconds):.2f} s each"
        f" (at most {max(seconds):.2f})"
    )


def dead_stones(engine, paths):
    wrong = []
    for path in paths:
        case = json.loads(path.read_text("utf-8"))
        setup = GO.setup((len(case["board"][0]), len(case["board"])), "japanese")
        points = [point for row in GO.rows(setup) for point in row]
        cells = zip(points, "".join(case["board"]), "".join(case["correct_ownership"]), strict=True)
        stones = [(point, stone.upper(), owner) for point, stone, owner in cells if stone != " "]
        pieces = tuple((point, BLACK if stone == "B" else WHITE) for point, stone, _ in stones)
        dead = engine.dead_pieces(GO.start(setup).after(Edit(pieces)))
        if any(
            (point in dead) != (stone != owner) for point, stone, owner in stones if owner != "*"
        ):
            wrong.append(path.stem)
    print(f"ogs: every stone right in {len(paths) - len(wrong)} of {len(paths)} positions", *wrong)


def unconditional(engine, path):
    passed = []
    for words in map(str.split, path.read_text("latin-1").splitlines()):
        match words:
            case ["loadsgf", name]:
                board = boards_of(next(read_records(path.parent / name)))[-1]
            case ["boardsize", size]:
                board = GO.start(GO.setup(size))
            case ["play", side, point]:
                board = board.play(GO.parse_point(point), GO.parse_side(side))
            case [_, "unconditional_status", point]:
                reply = engine.ask("unconditional_status", board, point)
            case ["#?", expected]:
                passed.append(bool(re.fullmatch(expected.strip("[]"), reply)))
    print(f"{path.name}: {sum(passed)} of {len(passed)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lineup", default="classic")
    parser.add_argument("--territory")
    parser.add_argument("--all", action="store_true")
    options = parser.parse_args()
    use = {"territory": options.territory} if options.territory else {}
    with Engine(Lineup.load(options.lineup, use=use), threads=1, seed=0) as engine:
        engine.prepare()
        unconditional(engine, DATA / "go/regression/unconditional.tst")
        dead_stones(engine, sorted(DATA.glob("go/scored/ogs/*.json")))
        for path in sorted(DATA.glob("go/scored/*.sgf")):
            counted_games(engine, path, options.all)


if __name__ == "__main__":
    main()
