"""Lessons from quick games of the tables against themselves.

A lesson is what a search of a few plies finds, moved towards what the rest of the game showed. The
last moves are solved, so the truth spreads back from the end as the rounds go by. Many quick
lessons teach more than a few deep ones, so the search here has no table and no deepening.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.othello.bitboards import SQUARES, Bitboard, final_score, flips, moves
from moyo.games.othello.discs import DISC
from moyo.kernels import allocate, allocate_many, kernel
from moyo.kernels.bits import bit, count, lowest, without_lowest
from moyo_apps.train.othello.lessons import MOVES, Lesson, Lessons
from moyo_helpers.othello.patterns.tables import Tables, value_of

SOLVED_EMPTIES = 9
MARGIN = 9 * DISC  # a move that looks this far outside the window is not searched
HINDSIGHT = 0.7  # how far a value moves towards that of the next position

# The chance of a random move. A search mostly meets positions that follow mistakes, and it needs
# most to tell apart those that are still close, so the side that leads errs more often.
OPENING_EMPTIES, OPENING_CHANCE = 52, 0.6
LEADER_CHANCE, TRAILER_CHANCE = 0.2, 0.06

_UNBOUNDED = 4 * SQUARES * DISC


class _Desk:
    ranked: Annotated[NDArray[np.int64], SQUARES, SQUARES]  # by depth: a value and a square in one
    best: int  # the move that the last search chose
    links: Annotated[NDArray[np.int64], SQUARES]  # by move: the sign of the next lead, or 0


def play_games(tables: Tables, starts: Lessons, depth: int, chance: np.random.Generator) -> Lessons:
    lessons = allocate_many(Lesson, len(starts) * MOVES).view(np.ndarray)
    dice = chance.random((len(starts), SQUARES))
    return lessons[: _play_games(tables, allocate(_Desk), starts, dice, depth, lessons)]


@kernel
def _play_games(
    tables: Tables,
    desk: _Desk,
    starts: Lessons,
    dice: NDArray[np.float64],
    depth: int,
    lessons: Lessons,
) -> int:
    made = 0
    for game in range(len(starts)):
        length = _play(tables, desk, starts[game], dice[game], depth, lessons[made:])
        for move in range(length - 2, -1, -1):
            sign = desk.links[move]
            if sign:
                lesson = lessons[made + move]
                lesson.lead += HINDSIGHT * (sign * lessons[made + move + 1].lead - lesson.lead)
        made += length
    return made


@kernel
def _play(
    tables: Tables,
    desk: _Desk,
    start: Lesson,
    dice: NDArray[np.float64],
    depth: int,
    lessons: Lessons,
) -> int:
    mover, other, made = start.mover, start.other, 0
    while moves(mover, other):
        legal, empties = moves(mover, other), SQUARES - count(mover | other)
        reach, margin = (empties, _UNBOUNDED) if empties <= SOLVED_EMPTIES else (depth, MARGIN)
        value = _search(tables, desk, mover, other, reach, -_UNBOUNDED, _UNBOUNDED, margin)
        lesson = lessons[made]
        lesson.mover, lesson.other, lesson.lead = mover, other, value / DISC
        square, chance = desk.best, LEADER_CHANCE if value > 0 else TRAILER_CHANCE
        die = dice[empties] / (OPENING_CHANCE if empties > OPENING_EMPTIES else chance)
        if die < 1:
            for _ in range(int(die * count(legal))):
                legal = without_lowest(legal)
            square = lowest(legal)
        flipped = flips(mover, other, square)
        mover, other, sign = other ^ flipped, mover ^ flipped ^ bit(square), -1
        if not moves(mover, other):
            mover, other, sign = other, mover, 1
        desk.links[made] = sign if square == desk.best and empties > SOLVED_EMPTIES else 0
        made += 1
    return made


@kernel
def _search(
    tables: Tables,
    desk: _Desk,
    mover: Bitboard,
    other: Bitboard,
    depth: int,
    alpha: int,
    beta: int,
    margin: int,
) -> int:
    legal = moves(mover, other)
    if not legal:
        if not moves(other, mover):
            return DISC * final_score(mover, other)
        return -_search(tables, desk, other, mover, depth, -beta, -alpha, margin)
    ranked, choices = desk.ranked[depth], 0
    while legal:
        square, legal = lowest(legal), without_lowest(legal)
        flipped = flips(mover, other, square)
        look = -value_of(tables, other ^ flipped, mover ^ flipped ^ bit(square))
        if look - (margin if depth > 1 else 0) >= beta:
            return beta
        place, choices = choices, choices + 1
        while place and ranked[place - 1] < look * SQUARES:
            ranked[place], place = ranked[place - 1], place - 1
        ranked[place] = look * SQUARES + square
    best = 0
    for place in range(choices if depth > 1 else 1):
        value, square = ranked[place] // SQUARES, ranked[place] % SQUARES
        if value + margin <= alpha:
            break
        if depth > 1:
            flipped = flips(mover, other, square)
            replier, played = other ^ flipped, mover ^ flipped ^ bit(square)
            value = -_search(tables, desk, replier, played, depth - 1, -beta, -alpha, margin)
        if value >= beta:
            return beta
        if value > alpha:
            alpha, best = value, square
    desk.best = best
    return alpha
