from moyo import Move, implements
from moyo.games.tafl import Board, Capture, Threats


@implements(Threats)
def starter(board: Board) -> Threats:
    """Try each move and see what it takes, but overlook the other side's threats."""
    tried = {Move(move): board.play(move) for move in board.legal_moves()}
    available = [
        Capture(move, tuple(square for square, _ in after.taken))
        for move, after in tried.items()
        if after.taken and after.king
    ]
    return Threats.of(board, available, ())
