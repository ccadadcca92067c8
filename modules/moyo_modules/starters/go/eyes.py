from moyo import implements
from moyo.games.go import Board, Eyes, EyeValue, Point


@implements(Eyes.eval_eye)
def starter(point: Point, board: Board, *, room_for_two: int = 7) -> EyeValue:
    """An enclosed space is one eye, or two if it is large."""
    eyes = 2 if len(board.chain(point)) >= room_for_two else 1
    return EyeValue(eyes, eyes)
