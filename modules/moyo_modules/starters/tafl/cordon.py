from moyo import Point, implements
from moyo.games.tafl import ATTACKERS, Board, Cordon
from moyo.games.tafl.squares import STEPS


@implements(Cordon)
def starter(board: Board) -> Cordon:
    """Flood the king's pocket, and look for no gaps."""
    pocket, pieces = [board.king] if board.king else [], board.pieces()
    for square in pocket:
        for beside in (Point(square + step) for step in STEPS):
            if beside in board and beside not in pocket and pieces.get(beside) != ATTACKERS:
                pocket.append(beside)
    return Cordon(tuple(sorted(pocket)))
