"""How a game writes its points, moves, sides and results. None of it is translated."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

from moyo.errors import unknown
from moyo.games.base import FIRST, NOBODY, SECOND, Point, Position, Result, Setup


class Notation(ABC):
    side_names: tuple[str, str]
    pass_move: int | None = None

    @abstractmethod
    def point_name(self, point: int) -> str: ...

    @abstractmethod
    def parse_point(self, text: str) -> int: ...

    @abstractmethod
    def rows(self, setup: Setup) -> list[list[Point]]:
        """The points as they are shown: from the top row down, each from the left."""

    def move_name(self, move: int) -> str:
        return self.point_name(move)

    def parse_move(self, text: str) -> int:
        return self.parse_point(text)

    def move_text(self, position: Position, move: int) -> str:
        """A legal move as a list of moves shows it, with what it does in this position."""
        return self.move_name(move)

    def origin(self, move: int) -> int | None:
        """The point that the piece leaves, in a game whose pieces move."""
        return None

    def destination(self, move: int) -> int:
        """The point that a diagram marks for a move."""
        return move

    def journeys(self, setup: Setup) -> Iterable[int]:
        """For SGF: every move with an `origin` that fits the board, legal or not."""
        return ()

    def side_name(self, side: int) -> str:
        return self.side_names[side - FIRST]

    def parse_side(self, text: str) -> int:
        for side in (FIRST, SECOND):
            if text.lower() in (self.side_name(side).lower(), self.side_name(side)[0].lower()):
                return side
        raise unknown("colour", text, map(str.lower, self.side_names))

    def result_text(self, result: Result) -> str:
        """As in B+3.5, W+R and 0."""
        if result.winner == NOBODY:
            return "0" if result.how == "count" else "Void"
        margin = "" if result.margin is None else f"{result.margin:g}"
        by = margin if result.how == "count" else result.how[0].upper()
        return f"{self.side_name(result.winner)[0]}+{by}"

    def letters(self) -> Mapping[int, str]:
        """How a diagram in plain text shows each thing that `Position.occupants` may hold."""
        return {FIRST: "X", SECOND: "O"}

    def position_text(self, position: Position) -> str:
        """The rows from the top, with X for the first side, O for the second and / between."""
        letters = {point: ".XO"[side] for point, side in position.pieces().items()}
        rows = self.rows(position.setup)
        return "/".join("".join([letters.get(point, ".") for point in row]) for row in rows)
