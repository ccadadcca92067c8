"""The threats that appear as the neutral points are filled, and the moves that answer them.

The players have agreed which stones live. So a threat is never carried out: it is answered.
"""

import functools
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.errors import IllegalMove
from moyo.games.base import Edit, Point, opponent
from moyo.games.go import BLACK, EDGE, EMPTY, WHITE, Board
from moyo.games.go.bearings import grown
from moyo.games.go.points import STEPS
from moyo_helpers.go.tactics import capture

_WEAK = 3  # liberties, with which a chain is worth reading
_READING = (300, *capture.Reach(quiet_moves=2, safe_liberties=_WEAK + 1))
_MOST_POSITIONS = 5000  # several times what a finished game needs


class TooTangled(Exception):
    """There is too much left to read for the game to be over."""


class Threat(NamedTuple):
    stone: Point
    move: Point


class Threats:
    def __init__(self, board: Board, dead: frozenset[Point], owner: NDArray[np.int8]) -> None:
        """`owner` has the colour that each point is agreed to be, or EMPTY."""
        self._dead, self._owner = dead, owner
        on_board = np.frombuffer(board.stones, np.uint8) != EDGE
        # Stones deep in their own territory, among the dead, can be spared.
        self._at_border = {
            player: grown(on_board & (owner != player)) & (owner != opponent(player))
            for player in (BLACK, WHITE)
        }
        self._excused: list[Point] = []
        self._by_position: dict[tuple[int, int], list[Threat]] = {}
        self._by_surroundings: dict[object, Point | None] = {}

    def excuse(self, board: Board, player: int) -> None:
        """Take the stones that are in danger now to be alive, whatever reading says."""
        self._excused += [threat.stone for threat in self.against(board, player)]
        self._by_position.clear()

    def played(self, board: Board, point: Point, player: int) -> Board | None:
        """None if the move is illegal, invades, revives dead stones or captures living ones."""
        if self._owner[point] == opponent(player) or revives(board, self._dead, point, player):
            return None
        later = _after(board, point, player)
        if later and later.captures != board.captures:
            return later if board.pieces().keys() - later.pieces().keys() <= self._dead else None
        return later

    def against(self, board: Board, player: int) -> list[Threat]:
        """The ways to capture the player's living stones, if only in ko."""
        key = (board.hash, player)
        if key not in self._by_position:
            if len(self._by_position) >= _MOST_POSITIONS:
                raise TooTangled
            self._by_position[key] = self._found(board.after(Edit(())), player)  # lifts a ko
        return self._by_position[key]

    def mended(self, board: Board, player: int, *, may_prepare: bool = True) -> list[Board]:
        """The ways out of danger that take the fewest moves."""
        threats = self.against(board, player)
        if not threats:
            return [board]
        moves = sorted(self._answers(board, threats[0]))
        tries = [later for move in moves if (later := self.played(board, move, player))]
        left = [len(self.against(later, player)) for later in tries]
        if tries and min(left) < len(threats):
            best = [later for later, count in zip(tries, left, strict=True) if count == min(left)]
            best = best[:1] if min(left) > 1 else best
            return [end for b in best for end in self.mended(b, player, may_prepare=may_prepare)]
        # If it takes two moves, the first would have come before the attacker's last.
        tries = tries if may_prepare else []
        return [end for later in tries for end in self.mended(later, player, may_prepare=False)]

    def _answers(self, board: Board, threat: Threat) -> set[Point]:
        """The moves that might answer it: close by, or to take off dead stones."""
        stone, attacker = threat.stone, opponent(board[threat.stone])
        close = board.liberties(stone) | {threat.move}
        moves = {near for point in close for near in board.neighbours(point)} | close
        if defence := capture.defend(board, stone, *_READING).move:
            moves.add(Point(defence))
        for near in {near for own in board.chain(stone) for near in board.neighbours(own)}:
            is_prey = near in self._dead and board[near] == attacker
            if is_prey and len(liberties := board.liberties(near)) <= _WEAK:
                moves |= liberties
        return moves

    def _found(self, board: Board, player: int) -> list[Threat]:
        """A reading is reused while the stones and liberties within two steps are the same."""
        known, found, looks = self._by_surroundings, [], {}
        weak_beside = defaultdict(list)
        for stone, beside, look in self._weak_chains(board, player):
            looks[stone] = look
            if (stone, look) not in known:
                known[stone, look] = _attack(board, stone)
            if move := known[stone, look]:
                found.append(Threat(stone, move))
            for point in beside:
                if board[point] == EMPTY and self._owner[point] == player:
                    weak_beside[point].append(stone)
        for cut, stones in () if found else weak_beside.items():
            if len(stones) > 1:
                key = (cut, *((stone, looks[stone]) for stone in stones))
                if key not in known:
                    known[key] = cut if _forks(board, cut, stones) else None
                if known[key]:
                    found.append(Threat(stones[0], cut))
        return found

    def _weak_chains(self, board: Board, player: int) -> Iterator[tuple[Point, list[Point], bytes]]:
        """A stone of each, the points beside it, and how its surroundings look."""
        grid: Any = board.grid()
        colour, heads = grid["colour"], grid["chain"]
        liberties = np.minimum(grid["liberties"][heads], _WEAK + 1) * (heads > 0)
        look = colour + (EDGE + 1) * liberties
        weak = np.flatnonzero((colour == player) & (liberties <= _WEAK) & self._at_border[player])
        lowest = dict(zip(heads[weak[::-1]].tolist(), weak[::-1].tolist(), strict=True))
        for head in sorted(lowest.keys() - heads[self._excused].tolist(), key=lowest.__getitem__):
            beside, near = _surroundings((heads == head).tobytes())
            yield lowest[head], beside, look[near].tobytes()


def revives(board: Board, dead: frozenset[Point], point: Point, player: int) -> bool:
    return any(point + step in dead and board[point + step] == player for step in STEPS)


@functools.lru_cache(maxsize=512)
def _surroundings(chain: bytes) -> tuple[list[Point], NDArray[np.intp]]:
    stones = np.frombuffer(chain, np.bool_)
    beside = np.flatnonzero(grown(stones) & ~stones).tolist()
    return list(map(Point, beside)), np.flatnonzero(grown(grown(stones)))


def _attack(board: Board, stone: Point) -> Point | None:
    reading = capture.attack(board, stone, *_READING)
    return Point(reading.move) if reading.move and reading.certainty else None


def _forks(board: Board, cut: Point, stones: list[Point]) -> bool:
    """Whether a move threatens two of these chains, and no answer saves them all."""
    player = board[stones[0]]
    forked = _after(board, cut, opponent(player))
    if not forked or forked.captures != board.captures:
        return False
    doomed = [stone for stone in stones if _attack(forked, stone)]
    if len(doomed) < 2:
        return False
    answers = set(forked.liberties(cut))
    for stone in doomed:
        answers |= forked.liberties(stone)
        answers.add(Point(capture.defend(forked, stone, *_READING).move or cut))
    answered = filter(None, (_after(forked, move, player) for move in sorted(answers)))
    return all(any(_attack(later, stone) for stone in stones) for later in answered)


def _after(board: Board, point: Point, player: int) -> Board | None:
    try:
        return board.play(point, player) if board[point] == EMPTY else None
    except IllegalMove:
        return None
