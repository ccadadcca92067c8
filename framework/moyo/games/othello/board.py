"""The board that authors and scripts use: immutable, and in the players' own words."""

from collections.abc import Iterable
from itertools import compress
from typing import Self, cast

from moyo.blackboard.types import FIRST_NUMBER, module_type
from moyo.errors import IllegalMove
from moyo.games.base import NOBODY, Edit, Point, Position, Result, Setup, Step, Turn, opponent
from moyo.games.othello import bitboards
from moyo.games.othello.bitboards import SIDE, SQUARES, START_BLACK, START_WHITE, Bitboard
from moyo.games.othello.squares import BLACK, EMPTY, PASS, WHITE, square_name
from moyo.kernels.bits import bit, count, members, unsigned

_ALL = [Point(square) for square in range(SQUARES)]
_COLOURS = bytes([EMPTY, BLACK, WHITE])
# How much time a move needs, by the fewest empty squares: in the opening, in the middle game, and
# once the game is solved in a moment.
_NEEDS = {51: 0.5, 21: 1.0, 0: 0.05}
_DIGITS, _LETTERS = bytes.maketrans(b"012", _COLOURS), bytes.maketrans(_COLOURS, b"-XO")


class Board(Position):
    """The discs, whose turn it is, and the moves that led here."""

    __slots__ = ("black", "white")

    black: Bitboard
    white: Bitboard

    @classmethod
    def start(cls, setup: Setup) -> Self:
        board = cls(setup, None, None, BLACK)
        board.black, board.white = START_BLACK, START_WHITE
        return board

    @property
    def mover(self) -> Bitboard:
        """The discs of the side to move."""
        return self.black if self.to_move == BLACK else self.white

    @property
    def other(self) -> Bitboard:
        """The discs of the side that waits."""
        return self.white if self.to_move == BLACK else self.black

    @property
    def empty(self) -> Bitboard:
        return ~(self.black | self.white)

    @property
    def empties(self) -> int:
        """How many squares are empty."""
        return count(self.empty)

    @property
    def last_move(self) -> Point | None:
        return Point(self.step.move) if isinstance(self.step, Turn) else None

    def discs(self, side: int) -> Bitboard:
        return self.black if side == BLACK else self.white

    def moves(self, side: int) -> Bitboard:
        """Where this side could put a disc, were it to move."""
        return bitboards.moves(self.discs(side), self.discs(opponent(side)))

    def flips(self, square: int) -> tuple[Point, ...]:
        """The discs that the side to move would flip from this square."""
        return squares_of(self._flipped(square))

    def __getitem__(self, square: int) -> int:
        return (self.black >> square & 1) * BLACK + (self.white >> square & 1) * WHITE

    def __contains__(self, square: int) -> bool:
        return 0 <= square < SQUARES

    def pieces(self) -> dict[Point, int]:
        return dict(compress(zip(_ALL, colours := self._colours(), strict=True), colours))

    def after(self, step: Step) -> Self:
        if isinstance(step, Edit):
            return self._edited(step)
        side, move = step
        if side != self.to_move:
            raise IllegalMove(f"it is {'Black' if self.to_move == BLACK else 'White'}'s turn")
        mover, other = self.mover, self.other
        if flipped := self._flipped(move):
            mover, other = mover ^ flipped ^ bit(move), other ^ flipped
        elif move != PASS or not self.must_pass:
            raise IllegalMove(self._objection(move))
        board = type(self)(self.setup, self, step, opponent(side))
        board.black, board.white = (mover, other) if side == BLACK else (other, mover)
        return board

    def _flipped(self, square: int) -> Bitboard:
        if square not in self or self[square] != EMPTY:
            return 0
        return bitboards.flips(self.mover, self.other, int(square))

    def _objection(self, move: int) -> str:
        if self.over:
            return "the game is over: neither side can move"
        if move == PASS:
            return "a player may pass only when there is no move"
        if move not in self:
            return "the move is off the board"
        return f"{square_name(move)} {'flips no disc' if self[move] == EMPTY else 'is occupied'}"

    def _edited(self, edit: Edit) -> Self:
        black, white = self.black, self.white
        for square, colour in edit.pieces:
            if square not in self or colour not in (EMPTY, BLACK, WHITE):
                raise IllegalMove("a setup disc is off the board")
            disc = bit(int(square))
            black = black | disc if colour == BLACK else black & ~disc
            white = white | disc if colour == WHITE else white & ~disc
        if edit.to_move not in (None, BLACK, WHITE):
            raise IllegalMove(f"there is no side {edit.to_move}")
        board = type(self)(self.setup, self, edit, edit.to_move or self.to_move)
        board.black, board.white = black, white
        return board

    def check(self, move: int) -> None:
        self.play(move)

    def legal_moves(self) -> list[Point]:
        return list(squares_of(self.moves(self.to_move))) or ([] if self.over else [PASS])

    @property
    def must_pass(self) -> bool:
        return not self.moves(self.to_move) and not self.over

    @property
    def forced_move(self) -> Point | None:
        return PASS if self.must_pass else None

    @property
    def over(self) -> bool:
        return not (self.moves(self.to_move) or self.moves(opponent(self.to_move)))

    @property
    def moves_left(self) -> int:
        return max((self.empties + 1) // 2, 1)

    @property
    def time_weight(self) -> float:
        needs = [_need(empties) for empties in range(max(self.empties, 1), 0, -2)]
        return needs[0] * len(needs) / sum(needs)

    def result(self, dead: Iterable[int] = ()) -> Result:
        """The empty squares go to the winner, but only once the game is over."""
        if self.over:
            return result_of(bitboards.final_score(self.black, self.white))
        return result_of(count(self.black) - count(self.white))

    def letters(self) -> str:
        """From a1 to h8: X for Black, O for White and - for an empty square."""
        return self._colours().translate(_LETTERS).decode()

    def _colours(self) -> bytes:
        """By square. Binary that is read as hexadecimal gives each disc a digit to itself."""
        black, white = int(f"{unsigned(self.black):b}", 16), int(f"{unsigned(self.white):b}", 16)
        return f"{black * BLACK + white * WHITE:064x}"[::-1].encode().translate(_DIGITS)

    def __str__(self) -> str:
        letters = self.letters().replace("-", ".")
        return "\n".join(" ".join(letters[at : at + SIDE]) for at in range(0, SQUARES, SIDE))

    def __repr__(self) -> str:
        return f"<Board with {self.empties} empties after move {self.move_number}>"


# Not as a decorator, which would make type checkers take the class for a frozen dataclass.
module_type(FIRST_NUMBER, game="othello")(Board)


def squares_of(discs: Bitboard) -> tuple[Point, ...]:
    return cast(tuple[Point, ...], tuple(members(discs)))


def result_of(black_lead: float) -> Result:
    winner = BLACK if black_lead > 0 else WHITE if black_lead < 0 else NOBODY
    return Result(winner, float(abs(black_lead)))


def _need(empties: int) -> float:
    return next(need for fewest, need in _NEEDS.items() if empties >= fewest)
