"""Filling the neutral points, as players do before they count territory.

A chain that loses its outside liberties may need a move inside its own territory (teire), which
costs a point. That depends on the order of filling, so two ways vote, each with either side first:
the players force what they can, by a small minimax search wherever they have a threat; or they just
take turns. The points that are left are then shared out so that, if possible, nobody pays for them.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Edit, Point, opponent
from moyo.games.go import BLACK, EMPTY, PASS, WHITE, Board
from moyo.games.go.points import coordinates
from moyo.games.go.scoring import area_of, connected
from moyo_helpers.go.territory.threats import Threats, TooTangled

_WIDEST_FRONT = 6  # neutral points in one search
_ANSWERS = 3  # to a threat, that the search tries
_TRIES = 60  # positions, to share out one region


class Filling:
    def __init__(
        self, board: Board, dead: frozenset[Point], owner: NDArray[np.int8], points: list[Point]
    ) -> None:
        """`points` are to be filled; those that have an `owner` close its borders."""
        self._start, self._dead, self._owner, self._points = board, dead, owner, points
        self._threats = Threats(board, dead, owner)

    def filled(self) -> Board | None:
        """The tidiest board with the commonest score. None if there is too much to read."""
        ends: list[Board] = []
        with suppress(TooTangled):
            board, first = self._made_safe(self._start), self._start.to_move
            for way in (self._forced, self._in_turn):
                for player, step in ((first, 1), (opponent(first), -1)):
                    points = self._points[::step]
                    ends.append(self._shared_out(way(board, player, points), points))
                    if not self._untidiness(ends[0]):
                        return ends[0]
        votes = Counter(self._lead(end, BLACK) for end in ends)
        ends.sort(key=self._untidiness)
        return max(ends, key=lambda end: votes[self._lead(end, BLACK)], default=None)

    def _untidiness(self, board: Board) -> int:
        """The moves inside territory, and the neutral points that are left."""
        inside = self._paid(self._start, board, BLACK) + self._paid(self._start, board, WHITE)
        return inside + len(self._left(board, self._points))

    def _in_turn(self, board: Board, player: int, points: list[Point]) -> Board:
        """Answering nearby shares out the pairs of points of which a player needs only one."""
        passes, points = 0, list(points)
        while passes < 2:
            last = coordinates(board.last_move or PASS)
            points.sort(key=lambda point: math.dist(coordinates(point), last))
            fills = filter(None, (self._safely(board, point, player) for point in points))
            answers = (way for fill in fills for way in self._mended(fill, opponent(player))[:1])
            later = next((way for way in answers if not self._threats.against(way, player)), None)
            board, passes = (later, 0) if later else (board, passes + 1)
            player = opponent(player)
        return board

    def _made_safe(self, board: Board) -> Board:
        for player in (self._start.to_move, opponent(self._start.to_move)):
            if ways := self._mended(board, player):
                board = ways[0]
            else:
                self._threats.excuse(board, player)
        return board

    def _forced(self, board: Board, attacker: int, points: list[Point]) -> Board:
        """Both sides play out every front on which they gain."""
        idle = 0
        while idle < 2:
            idle += 1
            for front in self._fronts(board, attacker, points):
                later = self._pressed(board, attacker, front, {})
                if later is not board:
                    board, idle = later, 0
            attacker = opponent(attacker)
        return board

    def _fronts(self, board: Board, attacker: int, points: list[Point]) -> list[list[Point]]:
        """The points behind each threat that the attacker would have, given all it can get."""
        crowded, defender = board, opponent(attacker)
        for point in points:
            crowded = self._safely(crowded, point, attacker) or crowded
        fronts: list[list[Point]] = []
        left = self._left(board, points)
        for threat in self._threats.against(crowded, defender):
            chain, front = crowded.chain(threat.stone), []
            for point in left:
                without = crowded.after(Edit(((point, EMPTY),)))
                if not chain.isdisjoint(board.neighbours(point)) or not any(
                    still.stone in chain for still in self._threats.against(without, defender)
                ):
                    front.append(point)
            front += [p for p in left if p not in front and set(front) & set(board.neighbours(p))]
            for other in [other for other in fronts if set(other) & set(front)]:
                if len(joined := list(dict.fromkeys(other + front))) <= _WIDEST_FRONT:
                    fronts.remove(other)
                    front = joined
            fronts.append(front[:_WIDEST_FRONT])
        return fronts

    def _pressed(
        self, board: Board, attacker: int, front: list[Point], known: dict[int, Board]
    ) -> Board:
        """The end of best play on a front, with the attacker first; this board if nothing gains."""
        if board.hash not in known:
            best, most = board, self._lead(board, attacker)
            for point in front:
                if later := self._safely(board, point, attacker):
                    ends = []
                    for reply in self._replies(later, point, front):
                        end = self._pressed(reply, attacker, front, known)
                        ends.append((self._lead(end, attacker), end))
                        if ends[-1][0] <= most:
                            break
                    lead, end = min(ends, key=lambda each: each[0], default=(most, best))
                    if lead > most:
                        best, most = end, lead
            known[board.hash] = best
        return known[board.hash]

    def _replies(self, board: Board, move: Point, front: list[Point]) -> Iterator[Board]:
        attacker, defender = board[move], opponent(board[move])
        if self._threats.against(board, defender):
            for answered in self._mended(board, defender)[:_ANSWERS]:
                ways = self._mended(answered, attacker)
                if ways and not self._threats.against(ways[0], defender):
                    yield ways[0]
            return
        touched = (near for near in board.neighbours(move) if board[near] == defender)
        close = [
            p for stone in touched for p in sorted(board.liberties(stone)) if p in self._points
        ]
        for point in dict.fromkeys(close + front):
            later = self._safely(board, point, defender)
            if later and not self._threats.against(later, attacker):
                yield later
        yield board

    def _shared_out(self, board: Board, points: list[Point]) -> Board:
        for region in sorted(connected(points), key=lambda each: points.index(each[0])):
            board = self._freely_filled(board, region, set())
        for point in points:
            ways = [way for player in (BLACK, WHITE) for way in self._bought(board, point, player)]
            board = min(ways, key=self._untidiness, default=board)
        return board

    def _freely_filled(self, board: Board, region: list[Point], seen: set[int]) -> Board:
        """As much of a region as can be filled at no cost to either side."""
        best, lead = board, self._lead(board, BLACK)
        for point in region:
            for player in (board.to_move, opponent(board.to_move)):
                if not self._left(best, region) or (len(seen) >= _TRIES and best is not board):
                    return best
                later = self._safely(board, point, player)
                if not later or later.hash in seen or self._threats.against(later, later.to_move):
                    continue
                if self._owner[point] == player or self._lead(later, BLACK) == lead:
                    seen.add(later.hash)
                    end = self._freely_filled(later, region, seen)
                    best = min(best, end, key=lambda each: len(self._left(each, region)))
        return best

    def _bought(self, board: Board, point: Point, player: int) -> Iterator[Board]:
        """The ways to fill a point that cost the player no more than they cost the opponent."""
        later = self._threats.played(board, point, player)
        for safe in self._threats.mended(later, player) if later else ():
            for end in self._mended(safe, opponent(player))[:1]:
                is_fair = self._paid(board, end, player) <= self._paid(board, end, opponent(player))
                if is_fair and self._is_sound(end, point):
                    yield end

    def _safely(self, board: Board, point: Point, player: int) -> Board | None:
        """None unless the move leaves the player's stones safe."""
        later = self._threats.played(board, point, player)
        return later if later and self._is_sound(later, point) else None

    def _is_sound(self, board: Board, stone: Point) -> bool:
        return not self._threats.against(board, board[stone]) and len(board.liberties(stone)) > 1

    def _mended(self, board: Board, player: int) -> list[Board]:
        """The ways out of danger, cheapest first."""
        ways = self._threats.mended(board, player)
        return sorted(ways, key=lambda way: -self._lead(way, player)) if len(ways) > 1 else ways

    def _lead(self, board: Board, player: int) -> int:
        """In territory and prisoners."""
        area, rival = area_of(board, self._dead_on(board)), opponent(player)
        territory = area.count(player) - board.stones.count(player) + board.captures[player]
        return territory - (area.count(rival) - board.stones.count(rival) + board.captures[rival])

    def _dead_on(self, board: Board) -> frozenset[Point]:
        return frozenset(stone for stone in self._dead if board[stone] == self._start[stone])

    def _paid(self, before: Board, after: Board, player: int) -> int:
        """The moves that the player has made inside its own territory."""
        was, now = (np.frombuffer(board.stones, np.uint8) for board in (before, after))
        inside = (was != now) & (now == player) & (self._owner == player)
        inside[self._points] = False
        return int(inside.sum())

    @staticmethod
    def _left(board: Board, points: Iterable[Point]) -> list[Point]:
        return [point for point in points if board[point] == EMPTY]
