"""The positions worth learning from, as lines of play that the teacher's answers steer.

A line is a generator. It yields a board and the komi to judge it with, and is sent the teacher's
advice, so one evaluation both labels a position and leads to the next. Most lines are short,
because neighbouring positions teach much the same.
"""

import functools
from collections.abc import Callable, Generator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator as Random
from numpy.typing import NDArray

from moyo.games.base import Edit, Setup
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, EMPTY, MAX_SIZE, PASS, WHITE, point_at
from moyo_apps.train.library import Game, Library
from moyo_helpers.go.network.layers import Floats

RULE_SHARES = {
    "chinese": 0.5,
    "japanese": 0.25,
    "tromp-taylor": 0.13,
    "aga": 0.06,
    "new-zealand": 0.06,
}
USUAL_KOMIS = (7.5, 7.5, 7.5, 7.0, 6.5, 6.5, 5.5, 0.5)
KOMI_NOISE = 0.2  # of the side of the board, around a fair komi
MAX_KOMI = 3.0  # times the side of the board
REBALANCING = 0.25  # the chance at each move that a balanced line makes its komi fair again
STARTS_PER_GAME = 6
DETOURS = (1, 1, 1, 2, 2, 3, 5)  # how many positions are labelled from each start
SHRUNK_DETOURS = (3, 5, 8, 12)
MAX_HANDICAP = 9
HANDICAP_BALANCING = 0.3
CORNER_STARS = (0, 2, 6, 8)  # of the nine
LONGEST_GAME = 1.5  # moves for each point of the board
LONGEST_ENDING = 60
HASTY_TEMPERATURE = 1.3
RANDOM_PASSES = 0.1  # the share of random moves that are passes


class Advice(NamedTuple):
    policy: Floats  # logits in the network's order
    lead: float  # for the side to move


class Style(NamedTuple):
    """How a line is played."""

    temperature: float
    random_moves: float  # the share of moves that ignore the policy
    haste: float  # the chance of moving again on stale advice, which is weak play at no cost
    balancing: float  # the chance that komi follows the lead, so that win rates stay telling


NEAR_MISSES = Style(1.4, 0.06, 0.1, 0.3)
STRONG = Style(0.8, 0.005, 0.03, 0.5)
LOOSE = Style(1.1, 0.03, 0.3, 0.7)
LOPSIDED_START = LOOSE._replace(balancing=0.85)
WEAK = Style(1.2, 0.05, 0.7, 0.5)

Size = tuple[int, int]  # width and height
Line = Generator[tuple[Board, float], Advice, None]
Source = Callable[[Size, Library, Random], Line]


def professional(size: Size, library: Library, random: Random) -> Line:
    """Moments of a professional game, with the sort of short detour that a search makes."""
    boards = list(_game(size[0], library, random).replay(_rules(random)))
    for at in random.integers(len(boards), size=STARTS_PER_GAME):
        yield from _play(boards[at], NEAR_MISSES, random.choice(DETOURS), random)


def ending(size: Size, library: Library, random: Random) -> Line:
    """A professional game played on from where its record stops."""
    *_, board = _game(size[0], library, random).replay(_rules(random))
    yield from _play(board, _one_of(random, STRONG, LOOSE), LONGEST_ENDING, random)


def shrunk(size: Size, library: Library, random: Random) -> Line:
    """A full-size position with some lines cut out: real shapes, and fights along the seams."""
    game = _game(MAX_SIZE, library, random)
    boards = list(game.replay(_rules(random)))
    for at in random.integers(len(boards), size=STARTS_PER_GAME // 2):
        board = _cut_down(boards[at], size, random)
        yield from _play(board, LOPSIDED_START, random.choice(SHRUNK_DETOURS), random)


def self_play(size: Size, library: Library, random: Random) -> Line:
    """A whole game, fairly well played."""
    board = _empty(size, random)
    yield from _play(board, _one_of(random, STRONG, LOOSE), _longest(board), random)


def weak_play(size: Size, library: Library, random: Random) -> Line:
    """A whole game full of blunders."""
    board = _empty(size, random)
    yield from _play(board, WEAK, _longest(board), random)


def handicap(size: Size, library: Library, random: Random) -> Line:
    """The first part of a game with handicap stones on star points."""
    width, height = size
    count = random.integers(2, max(3, MAX_HANDICAP * min(size) // MAX_SIZE + 1))
    stars = [point_at(column, row) for column in _star_lines(width) for row in _star_lines(height)]
    corners_first = sorted(
        dict.fromkeys(stars), key=lambda star: stars.index(star) not in CORNER_STARS
    )
    stones = tuple((star, BLACK) for star in corners_first[:count])
    setup = Setup("go", width, height, _rules(random), 0.5, len(stones))
    board = Board.empty(setup).after(Edit(stones, WHITE))
    style = _one_of(random, LOOSE, WEAK)._replace(balancing=HANDICAP_BALANCING)
    yield from _play(board, style, 1 + int(random.integers(_longest(board) // 4)), random)


def _play(board: Board, style: Style, labels: int, random: Random) -> Line:
    komi = board.white_bonus
    balanced = random.random() < style.balancing
    side, last_move = (board.width * board.height) ** 0.5, board.move_number + _longest(board)
    for count in range(1, labels + 1):
        advice = yield board, komi
        if count == labels:
            return
        if balanced and (count == 1 or random.random() < REBALANCING):
            komi += advice.lead if board.to_move == BLACK else -advice.lead
            komi = np.clip(komi, -MAX_KOMI * side, MAX_KOMI * side)
            komi = round(2 * random.normal(komi, KOMI_NOISE * side)) / 2
        if random.random() < style.random_moves:
            flat = np.zeros_like(advice.policy)
            board = board.play(
                PASS if random.random() < RANDOM_PASSES else _draw(board, flat, random)
            )
        else:
            board = board.play(_draw(board, advice.policy / style.temperature, random))
        while not board.passes and board.move_number < last_move and random.random() < style.haste:
            board = board.play(_draw(board, advice.policy / HASTY_TEMPERATURE, random))
        if board.over or board.move_number >= last_move:
            return


def _draw(board: Board, logits: Floats, random: Random) -> int:
    moves = _moves(board.width, board.height)
    drawn = np.where(board.legal_mask()[moves], logits + random.gumbel(size=len(moves)), -np.inf)
    return int(moves[drawn.argmax()])


@functools.cache
def _moves(width: int, height: int) -> NDArray[np.int64]:
    """The moves in the order of a network's policy."""
    rows = range(height)[::-1]
    return np.array([*(point_at(column, row) for row in rows for column in range(width)), PASS])


def _cut_down(board: Board, size: Size, random: Random) -> Board:
    columns, rows = (_kept_lines(board.width, side, random) for side in size)
    stones = tuple(
        (point_at(column, row), board[point_at(old_column, old_row)])
        for column, old_column in enumerate(columns)
        for row, old_row in enumerate(rows)
    )
    small = _empty(size, random).after(Edit(stones, board.to_move))
    grid = small.grid()
    breathless = np.flatnonzero((grid.chain > 0) & (grid.liberties[grid.chain] == 0))
    return small.after(Edit(tuple((point, EMPTY) for point in breathless.tolist())))


def _kept_lines(old: int, new: int, random: Random) -> list[int]:
    seam = random.integers(new + 1)
    return [*range(seam), *range(old - new + seam, old)]


def _star_lines(side: int) -> tuple[int, int, int]:
    line = min(3 if side >= 13 else 2, side // 2)
    return line, side // 2, side - 1 - line


def _game(size: int, library: Library, random: Random) -> Game:
    game = library[size][random.integers(len(library[size]))]
    return game._replace(komi=random.choice([game.komi, *USUAL_KOMIS]))


def _empty(size: Size, random: Random) -> Board:
    return Board.empty(Setup("go", *size, _rules(random), random.choice(USUAL_KOMIS)))


def _rules(random: Random) -> str:
    return str(random.choice(list(RULE_SHARES), p=list(RULE_SHARES.values())))


def _longest(board: Board) -> int:
    return int(LONGEST_GAME * len(board.points))


def _one_of(random: Random, *styles: Style) -> Style:
    return styles[random.integers(len(styles))]
