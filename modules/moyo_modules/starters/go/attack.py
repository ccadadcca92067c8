from moyo import RatedMove, Reason, implements
from moyo.games.go import Attack, Board, Chains


@implements(Attack)
def starter(board: Board, chains: Chains, *, few_liberties: int = 4) -> Attack:
    """Press any chain that has few liberties, by taking one of them."""
    legal = set(board.legal_moves())
    advice = {
        move: RatedMove(move, 1.0, 0.2, (Reason("presses", chain.stones),))
        for chain in chains
        if chain.colour != board.to_move and len(chain.liberties) <= few_liberties
        for move in legal.intersection(chain.liberties[:1])
    }
    return Attack((), tuple(advice[move] for move in sorted(advice)))
