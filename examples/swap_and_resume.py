"""Play, take a move back, swap a module, and resume. Try: python examples/swap_and_resume.py"""

import tempfile
from pathlib import Path

from moyo import Game

with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "game.moyo")

    with Game(size=9, lineup="classic", visits=200, seed=1, file=file) as game:
        game.play("E5")
        print("White answers", game.genmove())
        game.undo()
        game.use({"tactics": "simple"})
        print("After the swap:", game.analyse("move").how)
        game.genmove()

    with Game(file=file) as game:  # the moves, the line-up and the analysis are all back
        print(game.position)
