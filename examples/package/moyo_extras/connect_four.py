"""A whole game: its rules, and an evaluator for the search."""

from collections.abc import Iterator

from moyo import implements, kernel
from moyo.games.grid import (
    EMPTY,
    Cells,
    Evaluation,
    Evaluator,
    GridGame,
    destination_of,
    evaluation_of,
    opponent,
    point_at,
)

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@kernel
def moves(cells: Cells, side: int) -> Iterator[int]:
    """The lowest empty cell of each column."""
    for column in (3, 2, 4, 1, 5, 0, 6):  # the search is quickest with the likeliest first
        for row in range(6):
            if cells[row, column] == EMPTY:
                yield point_at(row, column)
                break


@kernel
def run(cells: Cells, side: int, row: int, column: int, up: int, right: int) -> int:
    """How many of the side's discs follow this cell in one direction, up to three."""
    for length in range(3):
        row, column = row + up, column + right
        if not (0 <= row < 6 and 0 <= column < 7 and cells[row, column] == side):
            return length
    return 3


@kernel
def makes_four(cells: Cells, side: int, row: int, column: int) -> bool:
    for up, right in DIRECTIONS:
        ahead = run(cells, side, row, column, up, right)
        if ahead + run(cells, side, row, column, -up, -right) >= 3:
            return True
    return False


@kernel
def play(cells: Cells, side: int, move: int) -> bool:
    row, column = destination_of(move)
    cells[row, column] = side
    return makes_four(cells, side, row, column)


CONNECT_FOUR = GridGame(
    "connect_four",
    ["......."] * 6,
    moves,
    play,
    in_words=["A disc goes in the lowest empty square of a column.", "Four in a line win."],
)


@kernel
def lead(cells: Cells, side: int, centre: float) -> float:
    total = 0.0
    for row in range(6):
        for column in range(7):
            if cells[row, column] == EMPTY:
                total += makes_four(cells, side, row, column)
                total -= makes_four(cells, opponent(side), row, column)
            else:
                sign = 1 if cells[row, column] == side else -1
                total += sign * centre * (3 - abs(column - 3))
    return total


@implements(Evaluator.evaluation, warm_up=True)
def threats(*, centre: float = 0.1) -> Evaluation:
    """Count the cells that would make four, and prefer the middle columns."""
    return evaluation_of(lead, centre)
