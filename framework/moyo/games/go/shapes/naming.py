"""Finding the pictures that fit a move."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.advice import Reason
from moyo.games.base import opponent
from moyo.games.go.board import Board
from moyo.games.go.points import EDGE, EMPTY, STRIDE, coordinates
from moyo.games.go.shapes.pictures import CAPTURES, FORMS, MOVES, Named

NAMES = CAPTURES | MOVES | FORMS

_REACH = 4  # of the largest picture, from its move
_WINDOW = 2 * _REACH + 1
_EMPTY, _OWN, _THEIRS, _OFF, _ANY = 1, 2, 4, 8, 15
_MEANINGS = {
    **dict.fromkeys("*.", _EMPTY),
    **dict.fromkeys("XA", _OWN),
    **dict.fromkeys("OB", _THEIRS),
    "x": _ANY - _OWN,
    "o": _ANY - _THEIRS,
    "-": _EMPTY | _OFF,
    "?": _ANY,
}


class _View(NamedTuple):
    """A picture, turned one way."""

    kind: str
    stones: tuple[int, ...]  # as steps from the move
    lettered: tuple[int, ...]
    down: int  # the step towards the foot of the picture


def names_of(board: Board, moves: Sequence[int]) -> list[tuple[Reason, ...]]:
    """For each of these empty points: what players call a move there by the side to move."""
    views, forbidden = _views()
    states = np.zeros(EDGE + 1, np.uint8)
    states[[EMPTY, board.to_move, opponent(board.to_move), EDGE]] = _EMPTY, _OWN, _THEIRS, _OFF
    cells = np.full((STRIDE + _WINDOW, STRIDE + _WINDOW), _OFF, np.uint8)
    stones = np.frombuffer(board.stones, np.uint8).reshape(STRIDE, STRIDE)
    cells[_REACH : _REACH + STRIDE, _REACH : _REACH + STRIDE] = states[stones]
    names = []
    for move in moves:
        row, column = divmod(move, STRIDE)
        seen = cells[row : row + _WINDOW, column : column + _WINDOW].ravel()
        fitting = np.flatnonzero(~(forbidden & seen).any(axis=1))
        names.append(tuple(_best(board, move, [views[index] for index in fitting])))
    return names


def _best(board: Board, move: int, fitting: list[_View]) -> Iterator[Reason]:
    for family in (CAPTURES,) if fitting and _captures(board, move) else (MOVES, FORMS):
        for view in fitting:
            if view.kind in family and _holds(family[view.kind], view, board, move):
                stones = tuple(sorted(move + step for step in view.stones))
                point = move + view.lettered[0] if view.lettered else None
                yield Reason(view.kind, stones, (move,), point)
                break


def _captures(board: Board, move: int) -> bool:
    enemy = opponent(board.to_move)
    if all(board[point] != enemy for point in board.neighbours(move)):
        return False
    return board.play(move).captures != board.captures


def _holds(named: Named, view: _View, board: Board, move: int) -> bool:
    if named.lines:
        column, row = coordinates(move)
        lines = {
            -1: column + 1,
            1: board.width - column,
            -STRIDE: row + 1,
            STRIDE: board.height - row,
        }
        if lines[view.down] not in named.lines or lines[view.down] > min(lines.values()):
            return False
    return not named.apart or move + view.lettered[1] not in board.chain(move + view.lettered[0])


@functools.cache
def _views() -> tuple[list[_View], NDArray[np.uint8]]:
    """Every picture turned every way, and for each what must not be on each point of a window."""
    views, forbidden = [], []
    rows, columns = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
    steps = rows * STRIDE + columns
    for kind, named in NAMES.items():
        for picture, mirrored, turns in itertools.product(_centred(named), (False, True), range(4)):
            # Turning the steps under the picture is the same as turning the picture.
            turned = np.rot90(steps.T if mirrored else steps, turns)
            stones, lettered = (
                tuple(turned[np.isin(picture, list(letters))].tolist())
                for letters in ("XOAB", "AB")
            )
            views.append(_View(kind, stones, lettered, int(turned[_REACH + 1, _REACH])))
            allowed = np.array([_MEANINGS[cell] for cell in picture.flat], np.uint8)
            forbidden.append(_ANY - allowed[np.argsort(turned, axis=None)])
    return views, np.array(forbidden)


def _centred(named: Named) -> Iterator[NDArray[np.str_]]:
    """Each picture in a window, with its move in the middle."""
    rows = [re.split(" {3}", line.strip()) for line in named.pictures.strip().splitlines()]
    for lines in zip(*rows, strict=True):
        cells = np.array([line.split() for line in lines])
        top, left = _REACH - np.argwhere(cells == "*")[0]
        window = np.full((_WINDOW, _WINDOW), "?")
        window[top : top + len(cells), left : left + len(cells[0])] = cells
        yield window
