"""A stranger's plugin: a type with questions, and `move` modules whose behaviour tests can see."""

import os
import time

import numpy as np

from moyo import (
    RESIGN,
    Budget,
    Candidate,
    Choice,
    Drawing,
    Point,
    RatedMove,
    Reason,
    Stone,
    implements,
    module_type,
    question,
)
from moyo.games.go import PASS, Board, parse_point

EFFORTS = []  # of each search by `thinker`


@module_type(777)
class Corner:
    advice: tuple[RatedMove, ...]

    @question
    def liberty_count(self, stone: Stone) -> int:
        raise NotImplementedError

    @question
    def never_answered(self, point: Point) -> int:
        raise NotImplementedError

    def draw(self) -> Drawing:
        a1 = parse_point("A1")
        return Drawing({a1: "cross", PASS: "circle"}, {a1: "x"}, {a1: 0.5}, ((a1, PASS),), "a\n\nb")


@implements(Corner)
def corner() -> Corner:
    return Corner((RatedMove(parse_point("A1"), 1.0, 1.0, (Reason("takes_the_corner"),)),))


@corner.answers(Corner.liberty_count)
def liberty_count(stone: Stone, board: Board) -> int:
    return len(board.liberties(stone))


@implements(Choice)
def thinker(board: Board, budget: Budget, corner: Corner, *, patient: bool = True) -> Choice:
    """Weighs the first three legal points for as long as it may."""
    EFFORTS.append(budget.effort)
    moves = [move for move in board.legal_moves()[1:] if move not in budget.effort.avoid][:3]
    ownership = np.zeros(len(board.stones), np.float32)
    ownership[board.points[-board.width]] = 1  # the top left
    candidates = tuple(Candidate(move, 20, 1.0, 2.5, 3, 0.25, 0.5, (move, PASS)) for move in moves)
    choice = Choice(moves[0], candidates, 1.0, 2.5, ownership, 60)
    while patient and not budget.spent():
        budget.report(lambda: choice)
        time.sleep(0.002)
    return choice


@implements(Choice)
def noisy(board: Board) -> Choice:
    print("from Python")
    os.write(1, b"from C\n")
    return Choice(PASS)


@implements(Choice)
def broken(board: Board) -> Choice:
    raise ZeroDivisionError("first line\n\nsecond line")


@implements(Choice)
def hopeless(budget: Budget) -> Choice:
    return Choice(RESIGN if budget.effort.may_resign else PASS)
