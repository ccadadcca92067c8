from moyo import Budget, Choice, Seed, implements
from moyo.games.go import Board
from moyo.games.go.random_play import random_move


@implements(Choice, warm_up=True)
def random(board: Board, budget: Budget, seed: Seed) -> Choice:
    """Any legal move that does not fill an eye."""
    return Choice(random_move(board, seed, budget.effort.avoid))
