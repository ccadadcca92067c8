"""Shape: the moves that look right, and what players call them."""

from collections.abc import Iterable
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.advice import RatedMove
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.types import module_type
from moyo.games.go.board import Board
from moyo.games.go.points import PASS
from moyo.games.go.shapes.naming import NAMES, names_of
from moyo.language import _

_ADVISED_MOVES = 8
_LEAST_CHANCE = 0.02  # of a move that is advised
_POINTS = 10.0  # what a move is taken to gain if every professional would play it
_CONFIDENCE = 0.5


@module_type(1500, game="go")
class Shape:
    """The moves that professionals play in shapes like these, and their names."""

    chances: NDArray[np.float32]  # by move: how likely a professional is to play it
    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {kind: named.words for kind, named in NAMES.items()}
    describes: ClassVar = True
    implies: ClassVar = {"solid_connection": ("shape.empty_triangle",)}

    @staticmethod
    def of(chances: NDArray[np.float32], board: Board) -> "Shape":
        """Advise the likeliest moves, which must be legal, by name."""
        likeliest = np.argsort(-chances, kind="stable")[:_ADVISED_MOVES].tolist()
        moves = sorted(m for m in likeliest if m != PASS and chances[m] >= _LEAST_CHANCE)
        return Shape(chances, tuple(_rated(chances, board, moves)))

    def effects(self, after: Self, board: Board, move: int) -> Iterable[RatedMove]:
        """The names of any move, likely or not."""
        moves = [] if move == PASS else [move]
        return [rated for rated in _rated(self.chances, board, moves) if rated.reasons]

    def draw(self) -> Drawing:
        return Drawing(
            labels={rated.move: f"{100 * self.chances[rated.move]:.0f}" for rated in self.advice},
            text=_("labels are how often, in a hundred, a professional would play there"),
        )


def _rated(chances: NDArray[np.float32], board: Board, moves: list[int]) -> Iterable[RatedMove]:
    for move, reasons in zip(moves, names_of(board, moves), strict=True):
        yield RatedMove(move, _POINTS * float(chances[move]), _CONFIDENCE, reasons)
