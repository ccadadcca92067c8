"""From expected ownership to dead stones and a score."""

from collections.abc import Iterator, Sequence

import numpy as np

from moyo.games.base import opponent
from moyo.games.go import BLACK, EMPTY, WHITE, Board, Point, Territory
from moyo.games.go.points import NOWHERE
from moyo.games.go.scoring import area_of, connected
from moyo.games.go.types.territory import SIGN, Ownership
from moyo_helpers.go.playouts.fights import bent_four
from moyo_helpers.go.territory.finishing import finish
from moyo_helpers.go.territory.opinion import Evaluate
from moyo_helpers.go.territory.unconditional import sure_points

# A chain is dead if its player's ownership of it is lower than this, on average.
_DEAD, _DEAD_IF_ENCLOSED = -0.5, -0.1
_DOUBTFUL = 0.55  # below this, the borders around it have a say
_LEAK = 3  # neutral points out of a group's reach, which are more than dame
_EYE = 0.6  # ownership of a liberty, from which it may be an eye


def verdict(board: Board, ownership: Ownership, guides: Sequence[Evaluate]) -> Territory:
    """For the end of the game. The guides' policies finish the board before it is counted."""
    sure, ownership = sure_points(board), ownership.copy()
    ownership[list(sure)] = SIGN[list(sure.values())]
    dead = _dead(board, ownership)
    return Territory.counted(board, dead, finish(board, dead, ownership, guides))


def _dead(board: Board, ownership: Ownership) -> frozenset[Point]:
    held = {
        stone: sign * share
        for player, sign in ((BLACK, 1), (WHITE, -1))
        for chain in connected(point for point in board.points if board[point] == player)
        for stone, share in dict.fromkeys(chain, ownership[chain].mean()).items()
    }
    doubtful = frozenset(stone for stone in held if held[stone] < _DEAD_IF_ENCLOSED)
    area = area_of(board, doubtful)
    dead = frozenset(s for s in doubtful if held[s] < _DEAD or area[s] == opponent(board[s]))
    while invaders := _invaders(board, dead, held):
        dead |= invaders
    for victim, killer in _bent_fours(board, ownership):
        dead = (dead | board.chain(victim)) - board.chain(killer)
    return dead


def _invaders(board: Board, dead: frozenset[Point], held: dict[Point, float]) -> frozenset[Point]:
    """The weakest of the doubtful groups that stand inside the opponent's borders, if any.

    Players who thought such a group alive would have closed their borders against it.
    """
    area, groups = area_of(board, dead), []
    for player in (BLACK, WHITE):
        living = {stone for stone in held if board[stone] == player} - dead
        doubtful = frozenset(stone for stone in living if held[stone] < _DOUBTFUL)
        if not doubtful or doubtful == living:  # with nothing settled, there are no borders yet
            continue
        without = area_of(board, dead | doubtful)
        gained = (p for p in board.points if without[p] == opponent(player) != area[p])
        for region in connected(gained):
            neutral = (point for point in region if area[point] == EMPTY)
            leaks = sum(doubtful.isdisjoint(board.neighbours(point)) for point in neutral)
            if leaks >= _LEAK and (stones := sorted(doubtful.intersection(region))):
                groups.append((np.mean([held[stone] for stone in stones]), stones))
    return frozenset(min(groups)[1] if groups else ())


def _bent_fours(board: Board, ownership: Ownership) -> Iterator[tuple[Point, Point]]:
    """A stone of each group that this shape kills under territory rules, and one of the shape."""
    grid = board.grid()
    for corner, killer in enumerate(_corners(board) if board.rules.territory else ()):
        if (victim := bent_four(grid, corner)) != NOWHERE:
            outside = board.liberties(victim) - board.liberties(killer)
            if all(SIGN[board[victim]] * ownership[point] < _EYE for point in outside):
                yield Point(victim), killer


def _corners(board: Board) -> list[Point]:
    return [board.points[index] for index in (0, board.width - 1, -board.width, -1)]
