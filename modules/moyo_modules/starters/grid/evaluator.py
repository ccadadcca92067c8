from moyo import implements, kernel
from moyo.games.grid import EMPTY, Cells, Evaluation, Evaluator, evaluation_of


@kernel  # without this line it is plain Python, and the search is far slower
def lead(cells: Cells, side: int, centre: float) -> float:
    """For the side to move. A lead of 2 is about a 73% chance."""
    height, width = cells.shape
    total = 0.0
    for row in range(height):
        for column in range(width):
            if cells[row, column] != EMPTY:
                worth = 1 + centre * min(column, width - 1 - column)
                total += worth if cells[row, column] == side else -worth
    return total


@implements(Evaluator.evaluation)
def starter(*, centre: float = 0.2) -> Evaluation:
    """Whoever has more pieces, and has them nearer the middle, is ahead."""
    return evaluation_of(lead, centre)
