"""A small game from two kernels, with a board, notation, records and a search that it gets free.

Start with `GridGame` in `game_type`. `rules` wraps the author's kernels, `points` numbers and names
the moves, `board` and `evaluator` are the module types, and `records` is SGF.
"""

from moyo.games.base import FIRST as BLACK
from moyo.games.base import NOBODY as EMPTY
from moyo.games.base import SECOND as WHITE
from moyo.games.evaluation import Evaluation
from moyo.games.grid.board import Board
from moyo.games.grid.evaluator import Evaluator, evaluation_of
from moyo.games.grid.game_type import GridGame
from moyo.games.grid.points import destination_of, move_between, origin_of, point_at
from moyo.games.grid.rules import Cells, opponent

__all__ = [
    "BLACK",
    "EMPTY",
    "WHITE",
    "Board",
    "Cells",
    "Evaluation",
    "Evaluator",
    "GridGame",
    "destination_of",
    "evaluation_of",
    "move_between",
    "opponent",
    "origin_of",
    "point_at",
]
