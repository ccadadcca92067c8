from moyo import implements
from moyo.games.go import Board, Chains
from moyo_helpers.go.tactics.chains import find_chains


@implements(Chains, warm_up=True)
def grid(board: Board) -> Chains:
    """The chains that the rules' own grid keeps."""
    return find_chains(board)
