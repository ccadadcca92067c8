"""Othello. Start with `board`, which authors use, then `bitboards`, which kernels use.

`squares` numbers the squares, `discs` is a position as a search takes it, and `names` knows the
openings. `game_type` is what the core sees, with `perft`, `solving` and `suites` behind it.
`records` holds the file formats, and `types` the module types.
"""

from moyo.games.base import RESIGN, Point
from moyo.games.evaluation import Evaluation
from moyo.games.othello.board import Board, squares_of
from moyo.games.othello.game_type import OTHELLO
from moyo.games.othello.squares import BLACK, EMPTY, PASS, WHITE, parse_square, square_name
from moyo.games.othello.types.endgame import Endgame, Ending, Outcome
from moyo.games.othello.types.evaluator import Evaluator, evaluation_of
from moyo.games.othello.types.mobility import Mobility
from moyo.games.othello.types.opening import BookMove, Opening
from moyo.games.othello.types.parity import Parity, Region
from moyo.games.othello.types.stability import Stability

__all__ = [
    "BLACK",
    "EMPTY",
    "OTHELLO",
    "PASS",
    "RESIGN",
    "WHITE",
    "Board",
    "BookMove",
    "Endgame",
    "Ending",
    "Evaluation",
    "Evaluator",
    "Mobility",
    "Opening",
    "Outcome",
    "Parity",
    "Point",
    "Region",
    "Stability",
    "evaluation_of",
    "parse_square",
    "square_name",
    "squares_of",
]
