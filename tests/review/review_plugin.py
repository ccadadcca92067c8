from moyo import Choice, implements
from moyo.games.go import EMPTY, Board, parse_point


@implements(Choice)
def edge_hater(board: Board) -> Choice:
    """Wants the centre, and counts each stone on the first line as ten points lost."""
    edge = [side for point, side in board.pieces().items() if len(board.neighbours(point)) < 4]
    lead = 10.0 * (len(edge) - 2 * edge.count(board.to_move))
    move = next(p for p in map(parse_point, ("E5", "E6")) if board[p] == EMPTY)
    return Choice(move, win_rate=0.5 + lead / 100, score=lead)
