"""What a reading looked at, so that the memo knows how long its answer stands.

The facts of a board are a byte for each point (its colour, or that it is the ko), then the side to
move, the ko point, and the key of the whole history. The setup is not among them: a memo serves one
game.

Why a footprint is exact. Take two boards that agree on it. A reader that has seen the same so far
asks the same next, and gets the same answer:

- A point's colour is a fact, and `chain`, `liberties` and `pieces` read through points.
- A move's legality, its captures and its ko depend on its own point, on its neighbours, and on
  which neighbouring chains have no other liberty. `after` marks a way to another liberty of each,
  or else the whole chain and all around it. So the move changes the same points of both boards in
  the same way, and a point that is read later is still equal on both if it was equal at the start.
- Whatever else is read marks every fact.
"""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Step, Turn
from moyo.games.go.board import Board
from moyo.games.go.points import EDGE, EMPTY, PASS, POINTS, STEPS

_KO = EDGE + 1  # stands in for the colour of the ko point
_STONES = slice(0, POINTS)
_TO_MOVE = slice(POINTS, POINTS + 1)
_KO_POINT = slice(POINTS + 1, POINTS + 3)
_HANDICAP_PHASE = POINTS + 3
_FACTS = _HANDICAP_PHASE + 1 + 16  # the key ends them
_EVERYTHING = slice(0, _FACTS)
_NOTHING = slice(0, 0)
_ONES = b"\1" * _FACTS

_AT_THE_START = {"setup": _NOTHING, "stones": _STONES, "to_move": _TO_MOVE, "ko": _KO_POINT}
_AFTER_A_MOVE = _AT_THE_START | {"to_move": _NOTHING, "ko": _NOTHING}  # the move decides them


def facts_of(board: Board) -> bytes:
    stones, ko = bytearray(board.stones), board.ko or PASS
    if ko:
        stones[ko] = _KO
    rest = (board.to_move, *divmod(ko, 256), _in_handicap_phase(board))
    return bytes(stones) + bytes(rest) + board.key


def watch(board: Board) -> tuple[Board, bytearray]:
    """A view of the board, and the footprint in which it notes what is read."""
    footprint = bytearray(_FACTS)
    return View(board, footprint, _AT_THE_START), footprint


def for_kernel(board: Board) -> tuple[Board, NDArray[np.uint8]]:
    """The plain board behind a view, and its footprint by point, which the caller must now mark.

    Marking a point covers its colour and whether it is the ko. It does not cover the side to move
    or the hash. A board that is not being watched gets a footprint that nobody reads.
    """
    if isinstance(board, View):
        return board._board, np.frombuffer(board._footprint, np.uint8, POINTS)
    return board, np.zeros(POINTS, np.uint8)


class View(Board):
    """A board that notes what is read from it, and from the boards that are played from it."""

    __slots__ = ("_board", "_facts_behind", "_footprint")

    def __init__(self, board: Board, footprint: bytearray, facts_behind: dict[str, slice]) -> None:
        self._board, self._footprint, self._facts_behind = board, footprint, facts_behind

    def __getattr__(self, name: str) -> Any:
        # A view's own fields are never set, so every read of one comes here.
        if name.startswith("_"):
            raise AttributeError(name)
        facts = self._facts_behind.get(name, _EVERYTHING)
        self._footprint[facts] = _ONES[facts]
        return getattr(self._board, name)

    def __getitem__(self, point: int) -> int:
        self._footprint[point % POINTS] = 1
        return self._board.stones[point]

    def __contains__(self, point: int) -> bool:
        return 0 <= point < POINTS and self._board.stones[point] != EDGE

    def after(self, step: Step) -> Self:
        if not isinstance(step, Turn):
            # An edit lifts the ko, and decides the side to move only if it names one.
            settled = _AFTER_A_MOVE if step.to_move else self._facts_behind | {"ko": _NOTHING}
            return type(self)(self._board.after(step), self._footprint, settled)
        self._footprint[_HANDICAP_PHASE] = 1
        if _in_handicap_phase(self._board):
            self._footprint[:] = _ONES
        if step.move in self and self[step.move] == EMPTY:
            for neighbour in self.neighbours(step.move):
                if self[neighbour] != EMPTY:
                    self._note_another_liberty(neighbour, step.move)
        return type(self)(self._board.after(step), self._footprint, _AFTER_A_MOVE)

    def _note_another_liberty(self, stone: int, move: int) -> None:
        """Walk a chain until it shows a liberty other than `move`, or to its end."""
        colour, chain, seen = self[stone], [stone], {stone, move}
        for member in chain:
            for step in STEPS:
                if (point := member + step) not in seen:
                    seen.add(point)
                    if self[point] == EMPTY:
                        return
                    if self[point] == colour:
                        chain.append(point)


def _in_handicap_phase(board: Board) -> bool:
    """Whether the side to move after the next move may depend on the history."""
    return board.move_number + 1 < board.setup.handicap
