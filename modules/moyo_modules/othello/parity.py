from collections.abc import Iterator

from moyo import RatedMove, Reason, implements
from moyo.games.othello import BLACK, WHITE, Board, Parity, Region, squares_of
from moyo.games.othello.bitboards import Bitboard, neighbours
from moyo.games.othello.types.parity import CONFIDENCE, LARGEST, LAST_MOVE
from moyo.kernels.bits import bit, count, lowest


@implements(Parity, warm_up=True)
def regions(board: Board) -> Parity:
    """Flood the empty squares, and advise the moves that leave a small odd region even."""
    moves = {side: board.moves(side) for side in (BLACK, WHITE)}
    found, advice = [], []
    for region in _parts(board.empty):
        found.append(Region(squares_of(region), tuple(s for s in moves if moves[s] & region)))
        if (size := count(region)) <= LARGEST and board.empties > 1:
            why = (Reason("last" if size == 1 else "odd", amount=size),)
            advice += [
                RatedMove(move, LAST_MOVE, CONFIDENCE, why)
                for move in squares_of(moves[board.to_move] & region)
                if not any(count(part) % 2 for part in _parts(region ^ bit(move)))
            ]
    return Parity(tuple(found), tuple(advice))


def _parts(squares: Bitboard) -> Iterator[Bitboard]:
    while squares:
        part = bit(lowest(squares))
        while more := neighbours(part) & squares & ~part:
            part |= more
        yield part
        squares ^= part
