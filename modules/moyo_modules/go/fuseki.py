"""Fuseki from a book of whole boards, and by the proverbs."""

import functools
from pathlib import Path

from moyo import implements
from moyo.games.go import Board, Fuseki
from moyo_helpers.go.openings.book import load_book
from moyo_helpers.go.openings.whole_board import BUNDLED, FusekiBook, find_fuseki, look_up


@implements(FusekiBook, default=True)
def stored(file: Path | None = None) -> FusekiBook:
    """The openings of professional games."""
    return FusekiBook(functools.partial(look_up, load_book(file or BUNDLED, "fuseki")))


@implements(Fuseki)
def big_points(board: Board, book: FusekiBook | None) -> Fuseki:
    """The book's moves, with empty corners, enclosures, approaches, pincers and extensions."""
    return find_fuseki(board, book)
