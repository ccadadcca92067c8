"""Games that are only a list of moves. One kernel call plays each, since collections are large."""

import functools
import hashlib
from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Result, Step, Turn
from moyo.games.othello import bitboards
from moyo.games.othello.bitboards import SQUARES, START_BLACK, START_WHITE, Bitboard
from moyo.games.othello.board import Board, result_of
from moyo.games.othello.game_type import SETUP
from moyo.games.othello.squares import BLACK, NAMES, PASS, WHITE
from moyo.games.record import BareRecord
from moyo.kernels import kernel
from moyo.kernels.bits import bit

_MOST_TURNS = 2 * SQUARES  # with a pass before every move
_PASS_BYTE = bytes([PASS])
_TURNS = [[Turn(side, move) for move in range(PASS + 1)] for side in (BLACK, WHITE)]
_COLUMNS, _ROWS = (bytes(ord(NAMES[n % SQUARES][at]) for n in range(256)) for at in (0, 1))


class Transcript(BareRecord):
    squares: bytes  # passes too, so the sides alternate; only the last can be illegal
    _end: tuple[Bitboard, Bitboard] | None = None  # Black's and White's discs, if all are legal

    @classmethod
    def of(
        cls,
        moves: bytes,
        players: tuple[str, str] = ("", ""),
        result: Result | None = None,
        information: dict[str, list[str]] | None = None,
    ) -> Self:
        """From the usual start. Forced passes may be left out, and so may a counted result."""
        turns = np.empty(_MOST_TURNS, np.uint8)
        made, is_legal, is_over, black, white = _follow(np.frombuffer(moves, np.uint8), turns)
        if is_over and not result:
            result = result_of(bitboards.final_score(black, white))
        record = cls.__new__(cls)
        record.setup, record.players, record.result = SETUP, players, result
        record.squares, record.information = turns[:made].tobytes(), information or {}
        record._end = (black, white) if is_legal else None
        return record

    @functools.cached_property
    def turns(self) -> list[Turn]:  # type: ignore[override]
        return [_TURNS[made % 2][move] for made, move in enumerate(self.squares)]

    def end(self) -> Board | None:
        """The last position, with no history. None once there is a tree, which may have changed."""
        if not (self.is_bare and self._end and self.squares):
            return None
        made = len(self.squares)
        board = Board(SETUP, None, None, (BLACK, WHITE)[made % 2])
        board.key = hashlib.blake2b(self.squares, digest_size=len(board.key)).digest()
        board.step, board.move_number = _TURNS[(made - 1) % 2][self.squares[-1]], made
        board.black, board.white = self._end
        return board


def transcript_of(moves: Iterable[int]) -> str:
    """The squares run together, with passes left out."""
    squares = bytes(moves).replace(_PASS_BYTE, b"")
    text = bytearray(2 * len(squares))
    text[::2], text[1::2] = squares.translate(_COLUMNS), squares.translate(_ROWS)
    return text.decode()


def moves_among(steps: Iterable[Step | None]) -> list[int]:
    return [step.move for step in steps if isinstance(step, Turn)]


@kernel
def _follow(
    moves: NDArray[np.uint8], turns: NDArray[np.uint8]
) -> tuple[int, bool, bool, Bitboard, Bitboard]:
    """Copy the moves to `turns` with the passes put in, up to the first that is illegal.

    Returns how many turns, whether all are legal, whether the game is over, and each side's discs.
    """
    mover, other, made, is_legal = START_BLACK, START_WHITE, 0, True
    for index in range(len(moves)):
        move, legal = min(int(moves[index]), PASS), bitboards.moves(mover, other)
        if not legal:
            legal = bitboards.moves(other, mover)
            if legal:
                mover, other, turns[made], made = other, mover, PASS, made + 1
            if move == PASS:  # it has been put in, or it follows the end, as some programs write
                continue
        turns[made], made = move, made + 1
        is_legal = move != PASS and legal & bit(move) != 0
        if not is_legal:
            break
        flipped = bitboards.flips(mover, other, move)
        mover, other = other ^ flipped, mover ^ flipped ^ bit(move)
    is_over = is_legal and bitboards.moves(mover, other) | bitboards.moves(other, mover) == 0
    black, white = (other, mover) if made % 2 else (mover, other)
    return made, is_legal, is_over, black, white
