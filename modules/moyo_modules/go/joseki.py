"""Joseki from a dictionary. The two implementations differ in how they go on out of book."""

from pathlib import Path

from moyo import implements
from moyo.games.go import Board, Joseki
from moyo.games.go.types.joseki import Match
from moyo_helpers.go.openings.book import load_book
from moyo_helpers.go.openings.corners import find_corners, outlying_stones, stray_stones
from moyo_helpers.go.openings.dictionary import BUNDLED, JosekiDictionary, dictionary_of
from moyo_helpers.go.openings.own_dictionary import read_dictionary


@implements(JosekiDictionary, default=True)
def stored(file: Path | None = None) -> JosekiDictionary:
    """The joseki of professional games, or those in an SGF file of your own."""
    file = file or BUNDLED
    return (
        dictionary_of(load_book(file, "joseki"))
        if file.suffix.lower() == ".npz"
        else read_dictionary(file)
    )


@implements(Joseki, default=True)
def inner(board: Board, dictionary: JosekiDictionary) -> Joseki:
    """Out of book, ignore the stones that stand well apart from the corner's."""
    return Joseki.of(find_corners(board, dictionary, outlying_stones, Match.INNER), board)


@implements(Joseki)
def similar(board: Board, dictionary: JosekiDictionary) -> Joseki:
    """Out of book, follow a known position that lacks one stone or one exchange."""
    return Joseki.of(find_corners(board, dictionary, stray_stones, Match.SIMILAR), board)
