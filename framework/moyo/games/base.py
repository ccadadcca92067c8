"""What the core knows of any game: two sides take turns to move on a rectangle of points."""

import hashlib
import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, NewType, Self

from moyo.errors import IllegalMove

Point = NewType("Point", int)  # a place on the board, in the game's own numbering
Move = NewType("Move", int)  # in Go a move is its point; other games may pack more into it
Side = NewType("Side", int)

NOBODY, FIRST, SECOND = Side(0), Side(1), Side(2)
RESIGN = -1  # a player's choice, never a step of the game


def opponent(side: int) -> Side:
    return Side(FIRST + SECOND - side)


class Setup(NamedTuple):
    """The terms of a game. `GameType.setup` makes one that has been checked."""

    game: str
    width: int
    height: int
    rules: str
    komi: float = 0.0  # points given to the second side
    handicap: int = 0


class Turn(NamedTuple):
    side: int
    move: int


class Edit(NamedTuple):
    """Pieces put down or taken off outside of play, as handicap stones are."""

    pieces: tuple[tuple[int, int], ...]  # a point, and what goes on it; 0 clears it
    to_move: int | None = None  # None keeps the side to move


Step = Turn | Edit


class Result(NamedTuple):
    winner: int  # NOBODY for a draw
    margin: float | None = None  # if the game was counted
    how: str = "count"  # or resignation, time, forfeit, repetition


class Position(ABC):
    """A moment in a game, with the steps that led to it. Immutable."""

    __slots__ = ("__weakref__", "key", "move_number", "previous", "setup", "step", "to_move")

    def __init__(
        self, setup: Setup, previous: Self | None, step: Step | None, to_move: int
    ) -> None:
        self.setup = setup
        self.previous = previous
        self.step = step
        self.to_move = to_move
        self.move_number: int = previous.move_number + isinstance(step, Turn) if previous else 0
        trail = previous.key + repr(step).encode() if previous else repr(setup).encode()
        # Equal keys mean the same setup and the same steps.
        self.key: bytes = hashlib.blake2b(trail, digest_size=16).digest()

    @abstractmethod
    def after(self, step: Step) -> Self:
        """The next position. Raises IllegalMove for a step that cannot be made at all."""

    @abstractmethod
    def check(self, move: int) -> None:
        """Raise IllegalMove unless the rules, in full, let the side to move play this."""

    @abstractmethod
    def legal_moves(self) -> Sequence[int]:
        """The moves that `check` accepts."""

    @property
    @abstractmethod
    def over(self) -> bool:
        """Whether play has ended."""

    @abstractmethod
    def result(self, dead: Iterable[int] = ()) -> Result:
        """The outcome if play ends here, with the pieces on these points agreed to be dead."""

    @abstractmethod
    def pieces(self) -> Mapping[Point, int]:
        """The side whose piece stands on each occupied point."""

    def occupants(self) -> Mapping[Point, int]:
        """What stands on each occupied point, as an `Edit` and `GameType.piece_kinds` number it."""
        return self.pieces()

    @abstractmethod
    def __contains__(self, point: int) -> bool:
        """Whether the point is on the board."""

    @property
    def moves_left(self) -> int:
        """About how many more moves the side to move must find time for."""
        return 30

    @property
    def time_weight(self) -> float:
        """How much time this move deserves, where the average of those left is 1."""
        return 1.0

    @property
    def has_no_move(self) -> bool:
        """Whether play has ended for good. In Go it can be resumed."""
        return self.over and not self.legal_moves()

    @property
    def forced_move(self) -> int | None:
        """A pass that the rules force. Nobody is asked for it, and protocols may leave it out."""
        return None

    @property
    def is_mid_turn(self) -> bool:
        """Whether the side that has just moved moves again."""
        return isinstance(self.step, Turn) and self.step.side == self.to_move

    @property
    def needs_agreement(self) -> bool:
        """Whether the players must agree on dead pieces before the game is counted."""
        return False

    def facts(self) -> bytes:
        """Everything that a local reading may look at, one byte for each fact."""
        return self.key

    def watched(self) -> "tuple[Self, bytearray]":
        """A view of this position for one reading, and its footprint: 1 for each fact it reads."""
        return self, bytearray(b"\1" * len(self.key))

    def play(self, move: int, side: int | None = None) -> Self:
        """The position after a move, by the side to move unless another is named."""
        return self.after(Turn(int(side or self.to_move), int(move)))

    def turns_for(self, turn: Turn) -> list[Turn]:
        """A turn, after the other side's forced pass if that has been left out."""
        forced = None if turn.side == self.to_move else self.forced_move
        return [turn] if forced is None else [Turn(self.to_move, forced), turn]

    def is_playable(self, move: int, side: int | None = None) -> bool:
        """Whether `play` would accept the move."""
        try:
            self.play(move, side)
        except IllegalMove:
            return False
        return True

    def random_move(self, seed: int, avoid: Iterable[int] = ()) -> int:
        """A legal move, such that a game of them comes to an end. Not one to avoid, if it can."""
        moves, shunned = self.legal_moves(), set(avoid)
        if not moves:
            raise IllegalMove("the game is over")
        return random.Random(seed).choice([move for move in moves if move not in shunned] or moves)

    def with_turn(self, side: int) -> Self:
        """The same board, with this side to move."""
        return self if side == self.to_move else self.after(Edit((), int(side)))

    def history(self) -> Iterator[Self]:
        """This position and every earlier one, latest first."""
        position: Self | None = self
        while position is not None:
            yield position
            position = position.previous

    def steps(self) -> list[Step]:
        """The steps from the start to here."""
        return [position.step for position in self.history() if position.step is not None][::-1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)
