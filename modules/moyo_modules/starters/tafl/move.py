from moyo import RESIGN, Advice, Choice, Seed, implements
from moyo.games.tafl import Board


@implements(Choice)
def starter(board: Board, advice: Advice, seed: Seed) -> Choice:
    """Follow the advisers, and otherwise play at random."""
    if board.over:
        return Choice(RESIGN)
    worth = {move: total for move, total in advice.totals().items() if total > 0}
    return Choice(max(worth, key=worth.__getitem__) if worth else board.random_move(seed))
