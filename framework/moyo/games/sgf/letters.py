"""SGF's names for points: two letters, counted from the top left."""

import functools
from string import ascii_lowercase

from moyo.games.base import FIRST, NOBODY, SECOND, Setup, Turn
from moyo.games.game_type import GameType

SIDES: dict[str, int] = {"B": FIRST, "W": SECOND}
SETUP_COLOURS: dict[str, int] = {"AE": NOBODY, "AB": FIRST, "AW": SECOND}
_PASSES = ("", "tt", "pass")


class Letters:
    def __init__(self, game: GameType, setup: Setup) -> None:
        self.points: dict[str, int] = {
            across + down: point
            for down, row in zip(ascii_lowercase, game.rows(setup), strict=False)
            for across, point in zip(ascii_lowercase, row, strict=False)
        }
        self.names = {point: name for name, point in self.points.items()}
        for move in game.journeys(setup):
            ends = (game.origin(move) or 0, game.destination(move))
            self.names[move] = "".join(self.names[end] for end in ends)
        moves = {name: move for move, name in self.names.items()}
        passes = {} if game.pass_move is None else dict.fromkeys(_PASSES, game.pass_move)
        self.turns = {  # every move on this board, by its text, such as B[pd]
            f"{letter}[{name}]": Turn(side, move)
            for letter, side in SIDES.items()
            for name, move in (moves | passes).items()
        }
        self.pass_move = game.pass_move

    def points_in(self, value: str) -> list[int]:
        """A point, or the rectangle between two; nothing if it is off the board."""
        first, _, last = value.partition(":")
        if first not in self.points or (last or first) not in self.points:
            return []
        if not last:
            return [self.points[first]]
        columns, rows = (
            ascii_lowercase[ascii_lowercase.index(min(ends)) : ascii_lowercase.index(max(ends)) + 1]
            for ends in zip(first, last, strict=True)
        )
        return sorted(self.points[across + down] for down in rows for across in columns)


letters_of = functools.lru_cache(maxsize=64)(Letters)
