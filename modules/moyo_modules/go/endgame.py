from moyo import implements
from moyo.games.go import BLACK, EMPTY, WHITE, Board, Boundary, Endgame, Play


@implements(Endgame)
def search(board: Board) -> Endgame:
    """Value each point between the two colours by the empty points behind it."""
    boundaries, neutral = [], []
    for point in board.points:
        around = [board[neighbour] for neighbour in board.neighbours(point)]
        if board[point] == EMPTY and BLACK in around and WHITE in around:
            if EMPTY in around:
                plays = (Play((point,), float(around.count(EMPTY))),)
                boundaries.append(Boundary((point,), plays, plays))
            else:
                neutral.append(point)
    return Endgame.of(boundaries, neutral, board)
