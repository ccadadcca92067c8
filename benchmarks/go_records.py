"""Reading a collection of games, against sgfmill and pysgf, in processor time.

python benchmarks/go_records.py [--games N]
"""

import argparse
import contextlib
import io
import lzma
import sys
import tempfile
import time
from pathlib import Path

import pysgf
from sgfmill import sgf, sgf_grammar, sgf_moves

from moyo.games.go.records import read_records
from moyo_apps.cli.records import show
from public_data import DATA

COLLECTION = DATA / "go" / "games" / "tygem-9dan-19x19-2016.sgf.xz"


def sgfmill_games(path):
    for tree in sgf_grammar.parse_sgf_collection(path.read_bytes()):
        yield sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_coarse_game_tree(tree))


def moyo_reads(path):
    return sum(sum(1 for _ in record.root.main_line()) > 0 for record in read_records(path))


def sgfmill_reads(path):
    return sum(1 for _ in sgfmill_games(path))


def pysgf_reads(path):
    """It reads only the first game of a text, so it is given one line at a time."""
    lines = path.read_text("utf-8").splitlines()
    for line in lines:
        node = pysgf.GoGame.parse_sgf(line)
        while node.children:
            node = node.children[0]
            _ = node.move
    return len(lines)


def moyo_shows(path):
    with contextlib.redirect_stdout(io.StringIO()) as shown, contextlib.suppress(RuntimeError):
        show([path], as_json=True)  # ends by raising typer.Exit, a RuntimeError
    return shown.getvalue().count("\n")


def sgfmill_replays(path):
    games = 0
    for board, moves in sgfmill_games(path):
        for colour, point in moves:
            if point:
                board.play(*point, colour)
        games += 1
    return games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    games = parser.parse_args().games
    if not COLLECTION.exists():
        sys.exit("the public test data is missing; set MOYO_DATA")
    lines = lzma.decompress(COLLECTION.read_bytes()).splitlines(keepends=True)[:games]
    with tempfile.TemporaryDirectory() as folder:
        first, whole = Path(folder, "first.sgf"), Path(folder, "whole.sgf")
        first.write_bytes(lines[0])
        whole.write_bytes(b"".join(lines))
        for name, job in {
            "read: Moyo": moyo_reads,
            "read: sgfmill": sgfmill_reads,
            "read: pysgf": pysgf_reads,
            "read and replay: moyo show --json": moyo_shows,
            "read and replay: sgfmill": sgfmill_replays,
        }.items():
            job(first)  # imports and kernels
            began = time.process_time()
            done = job(whole)
            seconds = time.process_time() - began
            assert done == len(lines), f"{name} got through {done} of {len(lines)} games"
            print(f"{name:35}{seconds:7.2f} s {done / seconds:7,.0f} games/s", flush=True)


if __name__ == "__main__":
    main()
