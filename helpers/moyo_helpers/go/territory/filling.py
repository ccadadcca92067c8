"""Filling the neutral points, as players do before they count territory.

A chain that loses its outside liberties may need a move inside its own territory (teire), which
costs a point. That depends on the order of filling, so the players take turns as a guide's policy
suggests. Each guide has a vote with either side first.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point, opponent
from moyo.games.go import BLACK, EMPTY, WHITE, Board
from moyo.games.go.leaf import leaves_of
from moyo.games.go.scoring import area_of
from moyo_helpers.go.territory.opinion import Evaluate
from moyo_helpers.go.territory.threats import Threats

_PLAUSIBLE = 0.01  # the policy from which a move is tried as the answer to a threat


class Filling:
    """Its methods raise `TooTangled` if there is too much to read."""

    def __init__(
        self, board: Board, dead: frozenset[Point], owner: NDArray[np.int8], points: list[Point]
    ) -> None:
        """`points` are to be filled; those that have an `owner` close its borders."""
        self._start, self._dead, self._owner, self._points = board, dead, owner, points
        self._threats = Threats(board, dead, owner)
        for player in (BLACK, WHITE):
            if not self._threats.mended(board, player):
                self._threats.excuse(board, player)

    def filled(self, guides: Sequence[Evaluate]) -> Board:
        """The first board with the commonest score."""
        ends = [
            self._shared_out(self._in_turn(first, guide))
            for first in (self._start.to_move, opponent(self._start.to_move))
            for guide in guides
        ]
        votes = Counter(self._lead(end, BLACK) for end in ends)
        return max(ends, key=lambda end: votes[self._lead(end, BLACK)])

    def _in_turn(self, player: int, guide: Evaluate) -> Board:
        board, passes = self._start, 0
        close_komi = self._lead(board, BLACK) - 0.5  # a winner would get careless
        while passes < 2:
            leaves = leaves_of([board if board.to_move == player else board.with_turn(player)])
            leaves.komi, leaves.passes = close_komi, 0
            guide(leaves)
            later = self._reply(board, player, leaves.policy[0] / leaves.policy[0].sum())
            board, passes = (later, 0) if later else (board, passes + 1)
            player = opponent(player)
        return board

    def _reply(self, board: Board, player: int, policy: NDArray[np.float32]) -> Board | None:
        """None for a pass. A threat is answered on a neutral point if one will do."""
        in_danger = bool(self._threats.against(board, player))
        answers = [point for point in board.points if in_danger and policy[point] > _PLAUSIBLE]
        moves = sorted({*self._points, *answers}, key=lambda p: (p not in self._points, -policy[p]))
        for point in moves:
            later = self._threats.played(board, point, player)
            if later and self._is_sound(later, point) and self._mended(later, opponent(player)):
                return later
        return self._mended(board, player) if in_danger else None

    def _shared_out(self, board: Board) -> Board:
        """With the points filled that neither side could take without a protective move."""
        for point in self._points:
            ways = [way for player in (BLACK, WHITE) for way in self._bought(board, point, player)]
            board = min(ways, key=self._untidiness, default=board)
        return board

    def _bought(self, board: Board, point: Point, player: int) -> Iterator[Board]:
        """The ways to fill a point that cost the player no more than they cost the opponent."""
        later = self._threats.played(board, point, player)
        for safe in self._threats.mended(later, player) if later else ():
            if end := self._mended(safe, opponent(player)):
                is_fair = self._paid(board, end, player) <= self._paid(board, end, opponent(player))
                if is_fair and self._is_sound(end, point):
                    yield end

    def _untidiness(self, board: Board) -> int:
        """The moves inside territory, and the neutral points that are left."""
        inside = self._paid(self._start, board, BLACK) + self._paid(self._start, board, WHITE)
        return inside + sum(board[point] == EMPTY for point in self._points)

    def _paid(self, before: Board, after: Board, player: int) -> int:
        """The moves that the player has made inside its own territory."""
        was, now = (np.frombuffer(board.stones, np.uint8) for board in (before, after))
        inside = (was != now) & (now == player) & (self._owner == player)
        inside[self._points] = False
        return int(inside.sum())

    def _is_sound(self, board: Board, stone: Point) -> bool:
        return not self._threats.against(board, board[stone]) and len(board.liberties(stone)) > 1

    def _mended(self, board: Board, player: int) -> Board | None:
        """The cheapest way out of danger."""
        ways = self._threats.mended(board, player)
        if len(ways) > 1:
            return max(ways, key=lambda way: self._lead(way, player))
        return ways[0] if ways else None

    def _lead(self, board: Board, player: int) -> int:
        """In territory and prisoners."""
        dead = frozenset(stone for stone in self._dead if board[stone] == self._start[stone])
        area, rival = area_of(board, dead), opponent(player)
        territory = area.count(player) - board.stones.count(player) + board.captures[player]
        return territory - (area.count(rival) - board.stones.count(rival) + board.captures[rival])
