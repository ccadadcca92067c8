import numpy as np

from moyo import implements
from moyo.games.go import PASS, Board, Shape


@implements(Shape)
def starter(board: Board) -> Shape:
    """Like the moves that touch stones of both colours."""
    liking = np.zeros(len(board.stones), np.float32)
    for move in board.legal_moves():
        colours = {board[point] for point in board.neighbours(move)}
        liking[move] = 1 if move == PASS else 10 ** len(colours)
    return Shape.of(liking / liking.sum(), board)
