"""The moves that players leave out before they count.

They close borders and fill the neutral points. Under territory rules that matters twice over, since
a chain that loses its outside liberties may need a move inside its own territory (teire).
"""

import math

import numpy as np
from numpy.typing import NDArray

from moyo.errors import IllegalMove
from moyo.games.base import Edit, Point, opponent
from moyo.games.go import BLACK, EMPTY, PASS, WHITE, Board
from moyo.games.go.points import DIAGONALS, EDGE, STEPS, coordinates
from moyo.games.go.scoring import area_of, connected
from moyo_helpers.go.reading import capture

_OWNED = 0.6  # ownership, from which an open point is somebody's
_MOST_NEUTRAL_POINTS = 60  # with more, the game is far from over
_WEAK = 3  # liberties, with which a chain is worth reading
_READING = (300, *capture.Reach(quiet_moves=2, safe_liberties=_WEAK + 1))


def finish(board: Board, dead: frozenset[Point], ownership: NDArray[np.float32]) -> Board:
    """The board as it would be counted. The dead stones are still on it, unless they had to go."""
    if not board.rules.removes_dead or (board.over and not board.rules.territory):
        return board
    area = area_of(board, dead)
    owner = {
        point: area[point] or _likely_owner(board, dead, point, ownership) for point in board.points
    }
    borders = [
        point
        for point in board.points
        if area[point] == EMPTY != owner[point]
        and board[point] == EMPTY
        and not _revives(board, dead, point, owner[point])
        and any(owner[near] != owner[point] for near in board.neighbours(point))
    ]
    neutral = [
        point
        for region in connected(p for p in board.points if owner[p] == board[p] == EMPTY)
        if not any(_is_open(board, point) for point in region)
        for point in region
    ]
    if not board.rules.territory or len(neutral) > _MOST_NEUTRAL_POINTS:
        return board.after(Edit(tuple((point, owner[point]) for point in borders)))
    return _Filling(board, dead, owner).filled([*neutral, *borders])


def _likely_owner(
    board: Board, dead: frozenset[Point], point: Point, ownership: NDArray[np.float32]
) -> int:
    if point in dead:
        return opponent(board[point])
    player = BLACK if ownership[point] > 0 else WHITE
    reached = any(board[p] == opponent(player) and p not in dead for p in board.neighbours(point))
    return player if abs(ownership[point]) > _OWNED and not reached else EMPTY


def _is_open(board: Board, point: Point) -> bool:
    """Whether there is no stone near, so that the point is unplayed rather than neutral."""
    return all(board[point + step] in (EMPTY, EDGE) for step in STEPS + DIAGONALS)


def _revives(board: Board, dead: frozenset[Point], point: Point, player: int) -> bool:
    return any(near in dead and board[near] == player for near in board.neighbours(point))


def _after(board: Board, point: Point, player: int) -> Board | None:
    try:
        return board.play(point, player) if board[point] == EMPTY else None
    except IllegalMove:
        return None


class _Filling:
    """The players fill points in turn, and mend whatever that puts in danger."""

    def __init__(self, board: Board, dead: frozenset[Point], owner: dict[Point, int]) -> None:
        self._board, self._dead, self._owner = board, dead, owner
        self._beyond_help: set[Point] = set()  # alive by agreement, whatever reading says

    def filled(self, points: list[Point]) -> Board:
        board = self._board
        for player in (BLACK, WHITE):
            if mended := self._mended(board, player):
                board = mended
            else:
                self._beyond_help.update(self._in_danger(board, player))
        player, passes = self._board.to_move, 0
        while passes < 2:
            # Answering nearby shares out the pairs of points of which a player needs only one.
            last = coordinates(board.last_move or PASS)
            points.sort(key=lambda point: math.dist(coordinates(point), last))
            options = (self._after_filling(board, point, player) for point in points)
            later = next(filter(None, options), None)
            board, passes = (later, 0) if later else (board, passes + 1)
            player = opponent(player)
        return board

    def _after_filling(self, board: Board, point: Point, player: int) -> Board | None:
        """None unless the move is safe, and the opponent can answer it."""
        later = self._played(board, point, player)
        if not later or len(later.liberties(point)) < 2 or self._in_danger(later, player):
            return None
        return self._mended(later, opponent(player))

    def _mended(self, board: Board, player: int) -> Board | None:
        """The board once the player is out of danger, by as few costly moves as can be found."""
        stones = self._in_danger(board, player)
        while stones:
            defence = capture.defend(board, stones[0], *_READING).move
            moves = board.liberties(stones[0]) | {Point(defence or PASS)}
            options = [
                (len(left), self._owner[move] == player, move, left, later)
                for move in moves - {PASS}
                if (later := self._played(board, move, player))
                and len(left := self._in_danger(later, player)) < len(stones)
            ]
            if not options:
                return None
            *_, stones, board = min(options)
        return board

    def _played(self, board: Board, point: Point, player: int) -> Board | None:
        """None if the move is illegal, invades, revives dead stones or captures living ones."""
        if self._owner[point] == opponent(player) or _revives(
            self._board, self._dead, point, player
        ):
            return None
        later = _after(board, point, player)
        if later and later.captures != board.captures:
            return later if board.pieces().keys() - later.pieces().keys() <= self._dead else None
        return later

    def _in_danger(self, board: Board, player: int) -> list[Point]:
        """A stone of each of the player's living chains that can be captured, if only in ko."""
        grid = board.grid()
        weak = (grid.colour == player) & (grid.liberties[grid.chain] <= _WEAK)
        heads = grid.chain
        ignored = {heads[p] for p in self._beyond_help}
        ignored |= {heads[p] for p in self._dead if self._board[p] == player}
        return [
            head
            for head in sorted(set(heads[weak].tolist()) - ignored)
            if capture.attack(board, head, *_READING).outcome and self._is_border(board, head)
        ]

    def _is_border(self, board: Board, stone: Point) -> bool:
        """Stones deep in their own territory, among the dead, can be spared."""
        around = (near for member in board.chain(stone) for near in board.neighbours(member))
        return any(self._owner[near] != board[stone] for near in around)
