"""What Go's questions demand of their arguments. Refusals begin as GNU Go's do."""

from moyo.errors import IllegalMove, MoyoError
from moyo.games.base import Turn, opponent
from moyo.games.go.board import Board
from moyo.games.go.points import EMPTY, point_name


def one_colour(board: Board, stone: int, other: int) -> None:
    if board[stone] != board[other]:
        raise MoyoError("vertices must have same color: name two stones of one side")


def two_colours(board: Board, stone: int, other: int) -> None:
    if board[stone] == board[other]:
        raise MoyoError("a capturing race is between a black stone and a white one")


def attacking_move(board: Board, move: int, stone: int) -> None:
    _check_trial(board, move, opponent(board[stone]))


def defending_move(board: Board, move: int, stone: int) -> None:
    _check_trial(board, move, board[stone])


def _check_trial(board: Board, move: int, side: int) -> None:
    if board[move] != EMPTY:
        raise IllegalMove(f"move vertex must be empty: {point_name(move)} has a stone")
    try:
        board.after(Turn(side, move))
    except IllegalMove as error:
        raise IllegalMove(f"illegal move: {error}") from None
