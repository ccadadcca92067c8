import random

from moyo import Advice, Choice, Seed, implements
from moyo.games.go import PASS, Board


@implements(Choice)
def starter(board: Board, advice: Advice, seed: Seed) -> Choice:
    """Follow the advisers, and otherwise play anywhere but in an eye."""
    worth, chance = advice.totals(), random.Random(seed)
    moves = [
        move
        for move in board.legal_moves()
        if move != PASS
        and worth.get(move, 0) >= 0
        and any(board[point] != board.to_move for point in board.neighbours(move))
    ]
    return Choice(max(moves, key=lambda move: worth.get(move, 0) + chance.random(), default=PASS))
