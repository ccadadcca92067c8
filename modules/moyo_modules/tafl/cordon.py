from moyo import implements
from moyo.games.tafl import Board, Cordon
from moyo_helpers.tafl.blockade import read_cordon


@implements(Cordon, name="cuts", warm_up=True)
def fewest_gaps(board: Board) -> Cordon:
    """Floods for the pocket and the corners, and minimum cuts for the gaps."""
    return read_cordon(board).advising(board, read_cordon)
