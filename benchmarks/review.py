"""How long `moyo review` takes, start to finish, on the professional game nearest to 250 moves.

python benchmarks/review.py [OPTIONS OF REVIEW]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DATA = Path(os.environ.get("MOYO_DATA", Path(__file__).parents[2] / "shared"))
MOVES = 250

if __name__ == "__main__":
    games = (DATA / "go/scored/pro.sgf").read_text().splitlines()
    game = min(games, key=lambda game: abs(game.count(";") - 1 - MOVES))
    with tempfile.TemporaryDirectory() as folder:
        (record := Path(folder, "game.sgf")).write_text(game)
        began = time.monotonic()
        moyo = Path(sys.executable).with_name("moyo")
        subprocess.run([moyo, "review", record, *sys.argv[1:]], check=True)
        print(f"{game.count(';') - 1} moves in {time.monotonic() - began:.1f} s")
