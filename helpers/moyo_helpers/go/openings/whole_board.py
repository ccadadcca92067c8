"""The helper type `fuseki_book`, and the fuseki that it gives together with the big points."""

import functools
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from moyo import RatedMove, Reason, helper_type
from moyo.games.base import opponent
from moyo.games.go import Board
from moyo.games.go.readings import playable_advice
from moyo.games.go.types.fuseki import Fuseki, is_opening
from moyo_helpers.go.openings.big_points import big_points
from moyo_helpers.go.openings.book import Book, Entry, Keys, reflection
from moyo_helpers.go.openings.dictionary import stones_of

BUNDLED = Path(__file__).with_name("fuseki.npz")
LAST_MOVE = 40  # that the book is mined from

_BOOK_VALUE = 12.0  # points
_SUREST = 0.95
_ADVISED = 2.0  # points times confidence


@helper_type(game="go")
@dataclass(frozen=True)
class FusekiBook:
    """Whole-board positions, with the moves that are known there."""

    look_up: Callable[[Board], Entry | None]


def look_up(book: Book, board: Board) -> Entry | None:
    if board.width != board.height:
        return None
    own, theirs = (tuple(stones_of(board, s)) for s in (board.to_move, opponent(board.to_move)))
    return board_keys(board.width).look_up(book, own, theirs)


@functools.cache
def board_keys(size: int) -> Keys:
    flips = itertools.product((False, True), repeat=3)
    return Keys([reflection(size, size, *flip) for flip in flips], salt=size)


def find_fuseki(board: Board, book: FusekiBook | None) -> Fuseki:
    if not is_opening(board):
        return Fuseki(())
    ideas = {rated.move: rated for rated in sorted(big_points(board), key=_weight)}
    entry = (book and book.look_up(board)) or Entry(())
    for move, games, _ in entry.moves:
        share, idea = games / entry.games, ideas.get(move, RatedMove(move, 0.0, 0.0))
        reasons = (*idea.reasons, Reason("book", amount=entry.games, share=share))
        confidence = idea.confidence + (_SUREST - idea.confidence) * math.sqrt(share)
        ideas[move] = RatedMove(move, max(idea.value, _BOOK_VALUE), confidence, reasons)
    rated = playable_advice(ideas.values(), board)
    return Fuseki(
        tuple(each for each in rated if _weight(each) >= _ADVISED),
        tuple(each for each in rated if _weight(each) < _ADVISED),
    )


def _weight(rated: RatedMove) -> float:
    return rated.value * rated.confidence
