"""Counting a finished game, once the dead stones are agreed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.errors import MoyoError
from moyo.games.base import NOBODY, Point, Result, opponent
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, DIAGONALS, EDGE, EMPTY, POINTS, STEPS, WHITE
from moyo.kernels import kernel

LARGEST_NAKADE = 6  # points; any larger eye space makes two eyes
_ROOM_TO_LIVE = 3  # open points out of the opponent's reach


class Count(NamedTuple):
    black: float
    white: float  # with komi and the compensation for a handicap
    owner: Mapping[Point, int]  # by point: the colour that it counts for, or EMPTY
    dead: frozenset[Point]  # the stones taken off
    seki: frozenset[Point]  # the stones that live without two eyes

    @property
    def lead(self) -> float:
        """Black's."""
        return self.black - self.white

    @property
    def result(self) -> Result:
        winner = BLACK if self.lead > 0 else WHITE if self.lead < 0 else NOBODY
        return Result(winner, abs(self.lead))


def count(board: Board, dead: Iterable[int] = ()) -> Count:
    """Count by the board's rules. One stone in `dead` stands for its whole chain.

    Rules that remove no dead stones count the board as it stands.
    """
    taken = _whole_chains(board, dead)
    if not board.rules.removes_dead:
        taken = frozenset()
    stones = [EMPTY if point in taken else colour for point, colour in enumerate(board.stones)]
    cleared = _Cleared(board, stones, area_of(board, taken))
    in_seki = cleared.seki()
    owner = {point: cleared.area[point] for point in board.points}
    points = {BLACK: 0.0, WHITE: board.white_bonus}
    if board.rules.territory:
        owner |= {point: EMPTY for point in owner if cleared.stones[point] or point in in_seki}
        for player in points:
            points[player] += board.captures[player] + sum(board[p] != player for p in taken)
    for player in points:
        points[player] += list(owner.values()).count(player)
    seki = frozenset(point for point in in_seki if cleared.stones[point])
    return Count(points[BLACK], points[WHITE], owner, taken, seki)


def area_of(board: Board, without: frozenset[Point]) -> list[int]:
    """By point: whose stone is on it or surrounds it, once these stones are off; or EMPTY."""
    stones, area = np.frombuffer(board.stones, np.int8).copy(), np.zeros(POINTS, np.int8)
    stones[list(without)] = EMPTY
    mark_surrounded(stones, area, np.zeros(POINTS, np.int16))
    owners: list[int] = area.tolist()
    return owners


def _whole_chains(board: Board, stones: Iterable[int]) -> frozenset[Point]:
    found: set[Point] = set()
    for stone in stones:
        if stone not in board or board[stone] == EMPTY:
            raise MoyoError("a point with no stone on it cannot be dead")
        if stone not in found:
            found |= board.chain(stone)
    return frozenset(found)


@kernel
def mark_surrounded(
    stones: NDArray[np.int8], owner: NDArray[np.int8], queue: NDArray[np.int16]
) -> None:
    """Give `owner` each stone's colour, and to empty points the only colour that they reach."""
    for point in range(POINTS):
        owner[point] = stones[point]
    for start in range(POINTS):
        if owner[start] != EMPTY:
            continue
        queue[0], owner[start] = start, EDGE
        done, found, reached = 0, 1, EMPTY
        while done < found:
            for step in STEPS:
                point = queue[done] + step
                reached |= stones[point] if stones[point] != EDGE else EMPTY
                if owner[point] == EMPTY:
                    queue[found], owner[point] = point, EDGE
                    found += 1
            done += 1
        for index in range(found):
            owner[queue[index]] = reached or EDGE  # both colours together make EDGE too
    for point in range(POINTS):
        owner[point] = EMPTY if owner[point] == EDGE else owner[point]


def connected(points: Iterable[Point]) -> Iterator[list[Point]]:
    """The sets that these points form along the lines, lowest first."""
    left = set(points)
    for start in sorted(left):
        if start in left:
            left.remove(start)
            part = [start]
            for point in part:
                for step in STEPS:
                    if point + step in left:
                        part.append(neighbour := Point(point + step))
                        left.remove(neighbour)
            yield sorted(part)


class _Cleared(NamedTuple):
    """A board with its dead stones off."""

    board: Board
    stones: list[int]
    area: list[int]

    def seki(self) -> set[Point]:
        """The stones and eyes of the groups that share liberties and have no two eyes.

        A group reaches through neutral points, so it makes no difference whether those are filled.
        """
        found: set[Point] = set()
        for player in (BLACK, WHITE):
            reach = (p for p in self.board.points if self.area[p] != opponent(player))
            for group in connected(reach):
                neutral = [point for point in group if self.area[point] == EMPTY]
                room = sum(not self._touches(point, opponent(player)) for point in neutral)
                spaces = connected(p for p in group if self.area[p] and not self.stones[p])
                eyes = sum(self._eyes(space, player) for space in spaces)
                if neutral and room < _ROOM_TO_LIVE and eyes < 2:
                    found.update(point for point in group if self.area[point])
        return found

    def _touches(self, point: int, player: int) -> bool:
        return any(self.stones[point + step] == player for step in STEPS)

    def _eyes(self, space: list[Point], player: int) -> int:
        """How many eyes an enclosed space is worth, up to two."""
        if len(space) == 1:
            corners = [self.stones[space[0] + step] for step in DIAGONALS]
            return int(corners.count(opponent(player)) + (EDGE in corners) < 2)
        if len(space) == 2:
            return 1
        if len(space) > LARGEST_NAKADE:
            return 2
        links = {point: sum(point + step in space for step in STEPS) for point in space}
        vital = max(space, key=lambda point: (links[point], self.board[point]))
        spoilt = self.board[vital] == opponent(player)
        return 1 if spoilt and is_nakade(len(space), sum(links.values()), links[vital]) else 2


@kernel(inline=True)
def is_nakade(size: int, links: int, most_links: int) -> bool:
    """Whether a space is only one eye once the opponent has its best-linked point.

    `links` sums each point's neighbours in the space. These are the shapes, from three points up:

        o x o   x o   o x o   x o   o x o   . o .   . o .
                o .   . o .   o o   o o .   o x o   o x o
                                            . o .   o o .
    """
    has_square = links >= 2 * size
    return size <= LARGEST_NAKADE and most_links + has_square >= size - 1
