from moyo.games.base import Edit, Setup
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, WHITE, point_at


def diagram(picture, to_move=BLACK, rules="chinese", komi=0.0):
    """A board and its marked points. X is Black and O is White.

    A lower-case letter marks an empty point; `Xa` marks a stone.
    """
    rows = [line.split() for line in picture.strip().splitlines()][::-1]
    stones, marks = [], {}
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if cell[0] in "XO":
                stones.append((point_at(column, row), BLACK if cell[0] == "X" else WHITE))
            if cell[-1].islower():
                marks[cell[-1]] = point_at(column, row)
    empty = Board.empty(Setup("go", len(rows[0]), len(rows), rules, komi))
    return empty.after(Edit(tuple(stones), to_move)), marks
