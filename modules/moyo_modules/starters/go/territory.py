from moyo import implements
from moyo.games.go import Board, Chains, Territory


@implements(Territory)
def starter(board: Board, chains: Chains, *, fewest_liberties: int = 2) -> Territory:
    """A chain is dead if it is short of liberties."""
    dead = [chain.anchor for chain in chains if len(chain.liberties) < fewest_liberties]
    return Territory.counted(board, dead)
