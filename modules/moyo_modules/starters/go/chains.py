from moyo import implements
from moyo.games.go import Board, Chain, Chains


@implements(Chains)
def starter(board: Board) -> Chains:
    """Flood each chain from its lowest stone."""
    chains = []
    for point, colour in board.pieces().items():
        stones = sorted(board.chain(point))
        if point == stones[0]:
            chains.append(Chain(colour, tuple(stones), tuple(sorted(board.liberties(point)))))
    return Chains(tuple(chains))
