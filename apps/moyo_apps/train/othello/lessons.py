"""Positions with values to learn, and those that recorded games give."""

import zlib
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from moyo.errors import MoyoError
from moyo.games.othello import BLACK, PASS
from moyo.games.othello.bitboards import SQUARES, START_BLACK, START_WHITE, flips
from moyo.games.othello.records import Transcript, read_records
from moyo.games.othello.records.lines import THOR_EMPTIES
from moyo.games.othello.records.trees import PERFECT_SCORE
from moyo.kernels import allocate_many, kernel
from moyo.kernels.bits import bit, count

MOVES = SQUARES - count(START_BLACK | START_WHITE)  # at most, in a game
SOLVED_MOVE = MOVES - THOR_EMPTIES  # after so many, a Thor game has a perfect score
KEPT_ASIDE = 20  # one game in so many


class Lesson:
    mover: int
    other: int
    lead: float  # the mover's, in discs


Lessons: TypeAlias = Any  # an array of them


class Library(NamedTuple):
    """Lessons by game and move. After a game's end, no side has a disc."""

    studied: Lessons
    aside: Lessons


def read_library(path: Path) -> Library:
    """Early positions take the perfect score, which late blunders have not spoiled."""
    games = [
        game
        for game in read_records(path)
        if isinstance(game, Transcript) and game.end() and game.result
        if game.information.get(PERFECT_SCORE, [])[1:] == [str(THOR_EMPTIES)]
    ]
    lessons = allocate_many(Lesson, len(games) * MOVES).view(np.ndarray).reshape(-1, MOVES)
    for game, row in zip(games, lessons, strict=True):
        assert game.result
        perfect = 2 * int(game.information[PERFECT_SCORE][0]) - SQUARES
        final = (game.result.margin or 0.0) * (1 if game.result.winner == BLACK else -1)
        _replay(np.frombuffer(game.squares, np.uint8), float(perfect), final, row)
    lessons = lessons[lessons["mover"][:, SOLVED_MOVE] != 0]
    # By the solved position, so that games which share it stay together.
    hashes = np.array([zlib.crc32(solved.tobytes()) for solved in lessons[:, SOLVED_MOVE]])
    is_aside = hashes % KEPT_ASIDE == 0
    if is_aside.all() or not is_aside.any():
        raise MoyoError(
            f"{path} has too few Thor games with a perfect score at {THOR_EMPTIES} empties"
        )
    return Library(lessons[~is_aside], lessons[is_aside])


@kernel
def _replay(turns: NDArray[np.uint8], perfect: float, final: float, lessons: Lessons) -> None:
    mover, other, made, sign = START_BLACK, START_WHITE, 0, 1
    for index in range(len(turns)):
        square = turns[index]
        if square != PASS:
            lesson = lessons[made]
            lesson.mover, lesson.other = mover, other
            lesson.lead = sign * (perfect if made <= SOLVED_MOVE else final)
            flipped = flips(mover, other, square)
            mover, other, made = mover ^ flipped ^ bit(square), other ^ flipped, made + 1
        mover, other, sign = other, mover, -sign
