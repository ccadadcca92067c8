"""Quick games against itself, and what each position in them turned out to be worth."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.evaluation import Evaluation
from moyo.games.tafl import ATTACKERS, DEFENDERS, Board
from moyo.games.tafl.notation import LETTERS
from moyo.games.tafl.squares import EMPTY, THE_KING
from moyo.games.tafl.types.evaluator import win_rate_of
from moyo_helpers.alpha_beta.searcher import Searcher
from moyo_helpers.tafl.adapter import TAFL_KERNELS, root_of

SQUARES_AN_OPENING_MOVE = 14  # a game starts with random moves: at most one for so many squares
EXPLORATION = 0.06  # the share of later moves that are random: a search sees many bad positions
LONGEST_GAME = 240  # plies
HINDSIGHT = 0.8  # the share of a position's worth that is taken from the next position's
DISCOUNT = 0.997  # with each ply: a win is worth more when it is near, so that a winner gets on
TABLE_MEGABYTES = 1


class Lessons(NamedTuple):
    """By position."""

    pieces: NDArray[np.uint8]  # by position and square, from a1 along each rank
    to_move: NDArray[np.uint8]
    worth: NDArray[np.float32]  # the defenders' share of the game

    def are_sound(self, size: int) -> bool:
        """Whether kernels may be given them."""
        count = len(self.worth)
        return bool(
            [column.shape for column in self] == [(count, size**2), (count,), (count,)]
            and [column.dtype.name for column in self] == ["uint8", "uint8", "float32"]
            and np.isin(self.pieces, [EMPTY, *LETTERS]).all()
            and ((self.pieces == THE_KING).sum(axis=1) == 1).all()
            and np.isin(self.to_move, [ATTACKERS, DEFENDERS]).all()
        )


class _Moment(NamedTuple):
    board: Board
    worth: float  # by the search
    is_followed: bool  # whether the search's move was played


def play_games(
    start: Board, evaluation: Evaluation, positions: int, nodes: int, chance: random.Random
) -> tuple[Lessons, list[int]]:
    """At least so many positions, and the winner of each game."""
    searcher = Searcher(TAFL_KERNELS, evaluation, TABLE_MEGABYTES)
    squares, sides, worths, winners = bytearray(), list[int](), list[float](), list[int]()
    for _ in range(positions):  # under some rules every game ends in its opening
        moments, end = _play_game(start, searcher, nodes, chance)
        winners.append(end.result().winner)
        for board, worth in _in_hindsight(moments, end):
            squares += board.squares
            sides.append(board.to_move)
            worths.append(worth)
        if len(sides) >= positions:
            break
    pieces = np.frombuffer(squares, np.uint8).reshape(-1, len(start.squares))[:, start.points]
    return Lessons(pieces, np.array(sides, np.uint8), np.array(worths, np.float32)), winners


def _play_game(
    board: Board, searcher: Searcher, nodes: int, chance: random.Random
) -> tuple[list[_Moment], Board]:
    moments, opening = [], chance.randint(0, board.size**2 // SQUARES_AN_OPENING_MOVE)
    while not board.over and board.move_number < LONGEST_GAME:
        if board.move_number < opening:
            board = board.play(chance.choice(board.legal_moves()))
            continue
        root = root_of(board, seed=chance.getrandbits(31))
        found = searcher.search(root, nodes=nodes)
        worth = win_rate_of(found.value if board.to_move == DEFENDERS else -found.value)
        moments.append(_Moment(board, worth, chance.random() > EXPLORATION))
        move = found.move if moments[-1].is_followed else chance.choice(root.moves)
        if not moments[-1].is_followed and board.play(move).over:
            move = found.move
        board = board.play(move)
    return moments, board


def _in_hindsight(moments: list[_Moment], end: Board) -> Iterator[tuple[Board, float]]:
    """Temporal differences: each search's value, drawn towards those that came after it."""
    later = None
    if end.over:
        later = float(end.result().winner == DEFENDERS) if end.result().winner else 0.5
    for board, worth, is_followed in reversed(moments):
        if is_followed and later is not None:
            worth += HINDSIGHT * (later - worth)
        later = 0.5 + DISCOUNT * (worth - 0.5)
        yield board, later
