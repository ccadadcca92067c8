from moyo.games.base import Edit
from moyo.games.othello import BLACK, OTHELLO, PASS, parse_square

WIPEOUT = "e6f4e3f6g5d6e7f5c5"  # Black takes every disc
WITH_PASS = "d3c3b3b2f5a3a1c1"  # and now Black has no move


def played(transcript):
    board = OTHELLO.start(OTHELLO.setup())
    for at in range(0, len(transcript), 2):
        board = board.play(PASS) if board.must_pass else board
        board = board.play(parse_square(transcript[at : at + 2]))
    return board


def drawn(picture, to_move=BLACK, rest="."):
    """From a1. The squares that are not drawn hold `rest`."""
    rows = [line.split() for line in picture.strip().splitlines()]
    cells = {8 * r + c: cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    discs = tuple((square, ".XO".index(cells.get(square, rest))) for square in range(64))
    return played("").after(Edit(discs, to_move))
