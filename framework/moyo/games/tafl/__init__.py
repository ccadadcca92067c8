"""Tafl. Start with `board`, which authors use, and `rules`, which says what a variant is.

variants, layouts, rules_strings    rule sets by name, and in OpenTafl's form
squares, tables, state              the numbers, the rules and a position, as kernels read them
moves, captures, enclosures, play   the kernels that play
notation, full_notation, records    squares, moves and games as text
in_words, objections, departures    the rules explained, a refusal explained, and how others differ
game_type, perft, solving           what the core sees
types                               the module types
"""

from moyo.games.base import RESIGN, Point
from moyo.games.tafl.board import Board
from moyo.games.tafl.game_type import TAFL
from moyo.games.tafl.notation import move_name, parse_move, parse_square, square_name
from moyo.games.tafl.rules import Rules
from moyo.games.tafl.squares import ATTACKERS, DEFENDERS
from moyo.games.tafl.state import State
from moyo.games.tafl.types.cordon import Cordon
from moyo.games.tafl.types.evaluator import Evaluator, evaluation_of
from moyo.games.tafl.types.king import King, Proof
from moyo.games.tafl.types.threats import Capture, Threats

__all__ = [
    "ATTACKERS",
    "DEFENDERS",
    "RESIGN",
    "TAFL",
    "Board",
    "Capture",
    "Cordon",
    "Evaluator",
    "King",
    "Point",
    "Proof",
    "Rules",
    "State",
    "Threats",
    "evaluation_of",
    "move_name",
    "parse_move",
    "parse_square",
    "square_name",
]
