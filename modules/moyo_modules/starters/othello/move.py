import random

from moyo import Advice, Choice, Seed, implements
from moyo.games.othello import PASS, Board


@implements(Choice)
def starter(board: Board, advice: Advice, seed: Seed) -> Choice:
    """Follow the advisers, and otherwise leave the opponent the fewest replies."""
    worth, chance = advice.totals(), random.Random(seed)

    def appeal(move: int) -> float:
        return worth.get(move, 0) - len(board.play(move).legal_moves()) + chance.random()

    return Choice(max(board.legal_moves(), key=appeal, default=PASS))
