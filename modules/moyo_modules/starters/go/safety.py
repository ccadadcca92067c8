from moyo import implements
from moyo.games.go import Board, Chains, Safety
from moyo.games.go.types.safety import Standing


@implements(Safety)
def starter(board: Board, chains: Chains, *, plenty: int = 5) -> Safety:
    """The more liberties a chain has, the stronger it is."""
    standings = [
        Standing.estimated(colour, stones, min(len(liberties) / plenty, 1.0))
        for colour, stones, liberties in chains
    ]
    return Safety.of(board, standings)
