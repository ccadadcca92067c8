from moyo import implements
from moyo.games.base import opponent
from moyo.games.tafl import Board, Capture, Threats
from moyo_helpers.tafl.sightings import capturing_moves


@implements(Threats, name="captures", warm_up=True)
def list_captures(board: Board) -> Threats:
    """Every move of either side that takes a piece, under the rules in full."""
    return Threats.of(board, _of(board, board.to_move), _of(board, opponent(board.to_move)))


def _of(board: Board, side: int) -> list[Capture]:
    return [
        Capture(move, tuple(sorted(square for square, _ in after.taken)))
        for move, after in capturing_moves(board, side).items()
        if after.king
    ]
