"""The board that authors and scripts use: immutable, and in the players' own words."""

import itertools
import threading
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.types import FIRST_NUMBER, module_type
from moyo.errors import IllegalMove, MoyoError
from moyo.games.base import Edit, Point, Position, Result, Setup, Step
from moyo.games.tafl.moves import generate, is_legal
from moyo.games.tafl.notation import LETTERS, parse_position, position_text
from moyo.games.tafl.objections import objection
from moyo.games.tafl.play import judge, play
from moyo.games.tafl.rules import Rules
from moyo.games.tafl.rules_strings import check_kings
from moyo.games.tafl.squares import (
    ATTACKERS,
    BORDER,
    CAPTURE,
    DEFENDERS,
    EMPTY,
    ENCIRCLEMENT,
    ESCAPE,
    FORT,
    MAX_MOVES,
    NO_MOVES,
    NOWHERE,
    PLAYING,
    REPETITION,
    SIDE,
    SQUARES,
    THE_KING,
    ends_of,
    squares_of,
)
from moyo.games.tafl.state import State, set_up
from moyo.games.tafl.tables import IGNORED, Tables, repetition_winner
from moyo.games.tafl.variants import rules_from
from moyo.kernels import allocate, kernel

OCCURRENCES = 3  # of one position, that make a repetition
SQUARES_A_MOVE = 3  # a side makes about one move for this many squares of the board
OPENING_SHARE = 0.15  # of those moves
OPENING_WEIGHT, MIDDLE_WEIGHT = 0.35, 1.3
ENDINGS = {  # as `Result.how`
    PLAYING: "unfinished",
    ESCAPE: "escape",
    CAPTURE: "capture",
    ENCIRCLEMENT: "encirclement",
    FORT: "fort",
    NO_MOVES: "no moves",
    REPETITION: "repetition",
}


class Board(Position):
    """The pieces, whose turn it is, and the moves that led here."""

    __slots__ = ("_verdict", "berserker", "hash", "quiet", "squares", "taken")

    squares: bytes  # the piece on each square, with BORDER around the board
    berserker: Point | None  # the piece that has captured and must move again
    taken: tuple[tuple[Point, int], ...]  # by the last ply: each square and the piece that it held
    quiet: int  # plies since a piece left the board, or since the position was set up
    hash: int  # of the pieces, the side to move and the berserker
    _verdict: tuple[int, int]  # the ending and the winner, but for repetition

    @classmethod
    def starting(cls, setup: Setup) -> Self:
        rules = rules_from(setup.rules)
        board = cls(setup, None, None, ATTACKERS if rules.attackers_first else DEFENDERS)
        return board._holding(rules.start)

    @property
    def rules(self) -> Rules:
        return rules_from(self.setup.rules)

    @property
    def size(self) -> int:
        return self.setup.width

    @property
    def points(self) -> list[Point]:
        """Every square, from a1 along each rank and upwards."""
        return squares_of(self.size)

    @property
    def king(self) -> Point | None:
        return Point(self.squares.index(THE_KING)) if THE_KING in self.squares else None

    def __getitem__(self, square: int) -> int:
        return self.squares[square]

    def __contains__(self, square: int) -> bool:
        return 0 <= square < SQUARES and self.squares[square] != BORDER

    def occupants(self) -> dict[Point, int]:
        return {square: self[square] for square in self.points if self[square] != EMPTY}

    def pieces(self) -> dict[Point, int]:
        return {square: piece & SIDE for square, piece in self.occupants().items()}

    def state(self, into: State | None = None) -> State:
        """This board as kernels see it."""
        state = allocate(State) if into is None else into
        _load(state, *self._loading())
        state.quiet = self.quiet
        return state

    def hashes(self) -> list[int]:
        """Of the positions that could still recur, oldest first and this one last."""
        return [board.hash for board in itertools.islice(self.history(), self.quiet + 1)][::-1]

    def after(self, step: Step) -> Self:
        """The next board. As in records, play may go on after a repetition, a fort or a ring."""
        if isinstance(step, Edit):
            return self._edited(step)
        side, move = step
        if self._verdict[0] in (ESCAPE, CAPTURE, NO_MOVES):
            raise IllegalMove("the game is over")
        state = _scratch.state
        is_on_board = all(square in self for square in ends_of(move))
        if not (is_on_board and side == self.to_move and _try(state, *self._loading(), move)):
            raise IllegalMove(objection(self, side, move))
        board = type(self)(self.setup, self, step, int(state["to_move"]))._read(state)
        board.quiet = self.quiet + 1 if state["quiet"] else 0
        return board

    def check(self, move: int) -> None:
        if self.over:
            raise IllegalMove("the game is over")
        self.play(move)

    def legal_moves(self) -> list[int]:
        if self.over:
            return []
        _load(_scratch.state, *self._loading())
        end = generate(_scratch.state, self.rules.tables, _scratch.moves, 0)
        return _scratch.moves[:end].tolist()  # type: ignore[no-any-return]

    def rules_from_here(self) -> Rules:
        """These rules, with this position as their start."""
        return replace(self.rules, start=self.squares, attackers_first=self.to_move == ATTACKERS)

    def rearranged(self, position: str, to_move: int | None = None) -> Edit:
        """The edit that makes the position given in OpenTafl's notation."""
        wanted = parse_position(position, self.size)
        changes = ((square, wanted[square]) for square in self.points)
        return Edit(tuple((at, piece) for at, piece in changes if piece != self[at]), to_move)

    @property
    def ending(self) -> int:
        """PLAYING, or how the game has ended."""
        return self._outcome()[0]

    @property
    def over(self) -> bool:
        return self.ending != PLAYING

    @property
    def moves_left(self) -> int:
        """A game that has run long may run as long again, so some time is always kept."""
        made = self.move_number // 2
        return max(self._usual_moves - made, made, 1)

    @property
    def time_weight(self) -> float:
        is_opening = self.move_number // 2 < OPENING_SHARE * self._usual_moves
        return OPENING_WEIGHT if is_opening else MIDDLE_WEIGHT

    @property
    def _usual_moves(self) -> int:
        return self.size**2 // SQUARES_A_MOVE

    def result(self, dead: Iterable[int] = ()) -> Result:
        ending, winner = self._outcome()
        return Result(winner, None, ENDINGS[ending])

    def _outcome(self) -> tuple[int, int]:
        if self._verdict[0] == PLAYING and self.previous:
            winner = repetition_winner(self.rules, self.previous.to_move)
            if winner != IGNORED and self.hashes().count(self.hash) >= OCCURRENCES:
                return REPETITION, winner
        return self._verdict

    def _edited(self, edit: Edit) -> Self:
        squares = bytearray(self.squares)
        for square, piece in edit.pieces:
            if square not in self:
                raise IllegalMove(f"a piece is set up off the {self.size}x{self.size} board")
            if piece != EMPTY and piece not in LETTERS:
                raise IllegalMove(f"there is no piece {piece}")
            squares[square] = piece
        if edit.to_move not in (None, ATTACKERS, DEFENDERS):
            raise IllegalMove(f"there is no side {edit.to_move}")
        try:
            check_kings(bytes(squares))
        except MoyoError as error:
            raise IllegalMove(str(error)) from error
        return type(self)(self.setup, self, edit, edit.to_move or self.to_move)._holding(squares)

    def _holding(self, squares: bytes | bytearray) -> Self:
        self.squares, self.berserker = bytes(squares), None
        _load(_scratch.state, *self._loading())
        self.quiet = 0
        return self._read(_scratch.state)

    def _loading(self) -> tuple[Tables, NDArray[np.uint8], int, int]:
        squares = np.frombuffer(self.squares, np.uint8)
        return self.rules.tables, squares, self.to_move, self.berserker or NOWHERE

    def _read(self, state: np.void) -> Self:
        self.squares, self.hash = state["board"].tobytes(), int(state["hash"])
        self.berserker = Point(int(state["berserker"])) or None
        self._verdict = int(state["ending"]), int(state["winner"])
        taken = slice(state["taken"])
        squares, pieces = state["taken_squares"][taken], state["taken_pieces"][taken]
        self.taken = tuple(zip(squares.tolist(), pieces.tolist(), strict=True))
        return self

    def __str__(self) -> str:
        ranks = (self.points[rank * self.size :][: self.size] for rank in range(self.size))
        return "\n".join(
            [" ".join(LETTERS.get(self[s], ".") for s in rank) for rank in ranks][::-1]
        )

    def __repr__(self) -> str:
        return f"<Board {position_text(self.squares, self.size)} after move {self.move_number}>"


# Not as a decorator, which would make type checkers take the class for a frozen dataclass.
module_type(FIRST_NUMBER, game="tafl")(Board)


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.state: Any = allocate(State)
        self.moves = np.empty(MAX_MOVES, np.int32)


_scratch = _Scratch()


@kernel
def _load(
    state: State, tables: Tables, squares: NDArray[np.uint8], to_move: int, berserker: int
) -> None:
    set_up(state, tables, squares, to_move, berserker)
    judge(state, tables)


@kernel
def _try(
    state: State,
    tables: Tables,
    squares: NDArray[np.uint8],
    to_move: int,
    berserker: int,
    move: int,
) -> bool:
    """Set the state up and play the move, if it is legal."""
    set_up(state, tables, squares, to_move, berserker)
    if not is_legal(state, tables, move):
        return False
    play(state, tables, move)
    if not state.ending:  # `play` looks only for a new ring, and people have played on in one
        judge(state, tables)
    return True
