"""Reading Othello's collections, and printing them as JSON, in processor time.

python benchmarks/othello_records.py
"""

import os
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path

from typer import Exit

from moyo.games.othello import OTHELLO
from moyo_apps.cli.records import show
from public_data import DATA

GAMES = DATA / "othello" / "games"
FILES = ("wthor-1977-2025.txt.xz", "samples/WTH_2025.wtb", "samples/WTH_2025.pgn")


def show_as_json(path):
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), suppress(Exit):
        show([path], as_json=True)


def main():
    show_as_json(GAMES / "samples/WTH_1977.wtb")  # loads the kernels
    for name in FILES:
        began = time.process_time()
        games = sum(1 for _ in OTHELLO.read(GAMES / name))
        read = time.process_time()
        show_as_json(GAMES / name)
        reading, showing = read - began, time.process_time() - read
        print(f"{name}: {games:,} games; read in {reading:.2f} s, shown in {showing:.2f} s")


if __name__ == "__main__":
    main()
