from moyo import implements
from moyo.games.othello import BLACK, WHITE, Board, Parity, Region, squares_of

QUADRANT = 0x0F0F0F0F  # a1 to d4


@implements(Parity)
def starter(board: Board) -> Parity:
    """Take each quarter of the board for a region."""
    regions = []
    for corner in (0, 4, 32, 36):
        if empty := board.empty & QUADRANT << corner:
            sides = tuple(side for side in (BLACK, WHITE) if board.moves(side) & empty)
            regions.append(Region(squares_of(empty), sides))
    return Parity(tuple(sorted(regions)))
