from moyo import RatedMove, Reason, implements
from moyo.games.go import EMPTY, Board, Fuseki
from moyo.games.go.points import point_at


@implements(Fuseki)
def starter(board: Board) -> Fuseki:
    """Take the 3-3 point of each empty corner."""
    advice = []
    for rows in (range(board.height), range(board.height)[::-1]):
        for columns in (range(board.width), range(board.width)[::-1]):
            corner = [point_at(column, row) for row in rows[:5] for column in columns[:5]]
            if min(board.width, board.height) > 5 and all(board[p] == EMPTY for p in corner):
                move = point_at(columns[2], rows[2])
                advice.append(RatedMove(move, 14.0, 0.3, (Reason("empty_corner"),)))
    return Fuseki(tuple(advice))
