"""The helper type `joseki_dictionary`, and how a corner is shown to it."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from moyo import helper_type
from moyo.games.base import opponent
from moyo.games.go import PASS, Board
from moyo.games.go.points import MAX_SIZE, coordinates, point_at
from moyo.games.go.types.joseki import is_local
from moyo_helpers.go.openings.book import Book, BookMove, Entry, Keys, Stones, Symmetry, reflection

BUNDLED = Path(__file__).with_name("joseki.npz")
REACH = 11  # a corner runs this many lines along each side
DEPTH = 8  # and this many in from it
SMALLEST_BOARD = 13  # on smaller ones the corners are all one fight
LAST_STONE = 90  # no joseki is looked for on a fuller board

_CORE = 5  # lines; a joseki has a stone within them
_REMEMBERED = 4096  # positions
_FORCING = 0.5  # a line goes on while fewer than this share of players leave it


@helper_type(game="go")
@dataclass(frozen=True)
class JosekiDictionary:
    """Corner positions, with the moves that are known there."""

    # Takes the stones of the side to move and its opponent's, turned so that the corner is at A1.
    look_up: Callable[[Stones, Stones], Entry | None]
    smallest_board: int = SMALLEST_BOARD

    def main_line(self, own: Stones, theirs: Stones, move: int, most: int) -> list[int]:
        """A move and the usual ones after it, up to a capture or a pause."""
        line = [move]
        while len(line) < most:
            own, theirs = theirs, (*own, line[-1])
            if (reply := usual_reply(self.look_up(own, theirs))) is None:
                break
            line.append(reply.move)
        return line


def dictionary_of(book: Book, smallest_board: int = SMALLEST_BOARD) -> JosekiDictionary:
    look_up = functools.partial(corner_keys().look_up, book)
    return JosekiDictionary(functools.lru_cache(_REMEMBERED)(look_up), smallest_board)


def usual_reply(entry: Entry | None) -> BookMove | None:
    """None where the joseki has ended."""
    if entry and entry.moves and entry.tenukis <= _FORCING * entry.asked:
        return entry.moves[0]
    return None


@functools.cache
def corner_keys() -> Keys:
    return Keys([reflection(MAX_SIZE, MAX_SIZE, False, False, flip) for flip in (False, True)])


def is_in_corner(point: int) -> bool:
    """Of the corner at A1."""
    near, far = sorted(coordinates(point))
    return point != PASS and near < DEPTH and far < REACH


def joseki_stones(stones: Stones) -> list[int]:
    """Those in the corner proper and those linked to them, but not those that hold a side."""
    linked = [stone for stone in stones if max(coordinates(stone)) < _CORE]
    for stone in linked:
        linked += [other for other in stones if other not in linked and is_local(stone, other)]
    return linked


class Frame:
    """One of a board's corners."""

    def __init__(self, turn: Symmetry) -> None:
        self.turn = turn  # to the corner at A1, and back again
        self.corner = turn[point_at(0, 0)]
        self.points = frozenset(point for point, image in enumerate(turn) if is_in_corner(image))

    def stones(self, board: Board, side: int) -> tuple[Stones, Stones]:
        """A side's and its opponent's, as a dictionary takes them."""
        own, theirs = (
            tuple(self.turn[point] for point in stones_of(board, colour) if point in self.points)
            for colour in (side, opponent(side))
        )
        return own, theirs


@functools.cache
def frames(width: int, height: int) -> tuple[Frame, ...]:
    """The corner at A1 comes first."""
    flips = [(across, up) for up in (False, True) for across in (False, True)]
    return tuple(Frame(reflection(width, height, *flip)) for flip in flips)


def stones_of(board: Board, colour: int) -> Iterator[int]:
    point = -1
    while (point := board.stones.find(colour, point + 1)) >= 0:
        yield point
