"""The numbers that stand for squares, pieces, moves and endings."""

from moyo.games.base import FIRST, SECOND, Point
from moyo.kernels import kernel

ATTACKERS, DEFENDERS = FIRST, SECOND  # whichever of them starts

MIN_SIZE, MAX_SIZE = 3, 19
LINES = MAX_SIZE + 2  # a border all round, so no step needs a bounds check
ROW_SHIFT = 5
STRIDE = 1 << ROW_SHIFT
COLUMN = STRIDE - 1  # `square >> ROW_SHIFT` is its row and `square & COLUMN` its column, from 1
SQUARES = LINES * STRIDE
NOWHERE = 0
STEPS = (-STRIDE, -1, 1, STRIDE)
RANK, FILE = 0, 1  # the two axes

# A piece is `side | kind`.
SIDE, KIND = 0b00011, 0b11100
EMPTY, BORDER = 0, 3
SOLDIER, COMMANDER, KNIGHT, KING, MERCENARY, GUARD = range(0, 24, 4)
PIECES = 24
THE_KING = DEFENDERS | KING

OPEN, CORNER, THRONE, ATTACKERS_FORTRESS, DEFENDERS_FORTRESS = range(5)
ZONES = 5

PLAYING, ESCAPE, CAPTURE, ENCIRCLEMENT, FORT, NO_MOVES, REPETITION = range(7)

MOVE_SHIFT = 10
DESTINATION = (1 << MOVE_SHIFT) - 1  # a move is `origin << MOVE_SHIFT | destination`
MAX_MOVES = 4 * MAX_SIZE * MAX_SIZE  # an empty square is reached from four directions at most


def square_at(file: int, rank: int) -> Point:
    """Both count from 0."""
    return Point((rank + 1) * STRIDE + file + 1)


def squares_of(size: int) -> list[Point]:
    """From a1 along each rank and upwards."""
    return [square_at(file, rank) for rank in range(size) for file in range(size)]


def ends_of(move: int) -> tuple[Point, Point]:
    """The origin and the destination."""
    return Point(move >> MOVE_SHIFT), Point(move & DESTINATION)


def move_between(start: int, end: int) -> int:
    return start << MOVE_SHIFT | end


move_of = kernel(inline=True)(move_between)


@kernel(inline=True)
def origin(move: int) -> int:
    return move >> MOVE_SHIFT


@kernel(inline=True)
def destination(move: int) -> int:
    return move & DESTINATION


@kernel(inline=True)
def line_and_place(square: int, axis: int) -> tuple[int, int]:
    """Which rank or file the square is in, and how far along it."""
    row, column = square >> ROW_SHIFT, square & COLUMN
    return (row, column) if axis == RANK else (column, row)


@kernel(inline=True)
def square_on(axis: int, line: int, place: int) -> int:
    return line << ROW_SHIFT | place if axis == RANK else place << ROW_SHIFT | line
