"""How long `moyo review` takes, start to finish, on the professional game nearest to 250 moves.

python benchmarks/review.py [OPTIONS OF REVIEW]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from public_data import COUNTED_GAMES

MOVES = 250

if __name__ == "__main__":
    games = COUNTED_GAMES.read_text().splitlines()
    game = min(games, key=lambda game: abs(game.count(";") - 1 - MOVES))
    with tempfile.TemporaryDirectory() as folder:
        (record := Path(folder, "game.sgf")).write_text(game)
        began = time.monotonic()
        moyo = Path(sys.executable).with_name("moyo")
        subprocess.run([moyo, "review", record, *sys.argv[1:]], check=True)
        print(f"{game.count(';') - 1} moves in {time.monotonic() - began:.1f} s")
