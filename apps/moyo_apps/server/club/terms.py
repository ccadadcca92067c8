"""What a game is to be: as somebody asks for it, and as it is checked and kept."""

from typing import Any, NamedTuple

from pydantic import Base64Bytes, BaseModel

from moyo.errors import MoyoError
from moyo.games.base import Setup, Step, Turn
from moyo.games.game_type import GameType
from moyo.play.clocks import TimeControl
from moyo_apps.server.arguments import STRICT, Word
from moyo_apps.server.club import limits
from moyo_apps.server.house import AskedTerms, House, load_rules
from moyo_apps.server.uploads import read_upload

_LONGEST_CLOCK = 30 * 24 * 3600  # seconds


class Saved(BaseModel):
    """A record, from whose position the game starts."""

    model_config = STRICT

    name: Word = ""  # its suffix gives the format
    content: Base64Bytes
    moves: int | None = None  # by default, all


class Wish(AskedTerms):
    rated: bool = True  # if it can be
    saved: Saved | None = None


class Terms(NamedTuple):
    setup: Setup
    opening: tuple[Step, ...]  # made before the players sit down
    clock: str  # none if empty
    rated: bool  # if both players have accounts

    @property
    def control(self) -> TimeControl | None:
        return TimeControl.parse(self.clock) if self.clock else None

    @property
    def opening_moves(self) -> int:
        return sum(isinstance(step, Turn) for step in self.opening)

    def entry(self, game: GameType) -> dict[str, Any]:
        """Briefly, and without giving a protected position away."""
        setup = self.setup._asdict()
        return setup | {
            "rules": setup["rules"] if setup["rules"] in game.rule_names else "",
            "clock": self.clock,
            "rated": self.rated,
            "from_position": not self._opens_as_usual(game),
        }

    def _opens_as_usual(self, game: GameType) -> bool:
        try:
            return list(self.opening) == game.opening(self.setup)
        except MoyoError:  # a record's handicap may be one that has no fixed places
            return False


def checked_terms(house: House, wish: Wish) -> Terms:
    """It may have to compile the rules, so it is called off the event loop."""
    game = house.game_type(wish.game)
    load_rules(game)
    if wish.saved is None:
        setup = game.setup(wish.size, wish.rules, wish.komi, wish.handicap or 0)
        opening = game.opening(setup)
        is_even = setup == game.setup(wish.size, wish.rules) and setup.rules in game.rule_names
    else:
        if any(term is not None for term in (wish.size, wish.rules, wish.komi, wish.handicap)):
            raise MoyoError("a saved position has its own size, rules, komi and handicap")
        record = read_upload(game, wish.saved.name, wish.saved.content).record
        setup, is_even = record.setup, False
        opening = record.steps(wish.saved.moves)
    if len(opening) > limits.STARTING_STEPS:
        raise MoyoError(f"a saved position may have at most {limits.STARTING_STEPS:,} moves")
    if game.replay(setup, opening).over:
        raise MoyoError("that game is over; start from an earlier move")
    if wish.clock and TimeControl.parse(wish.clock).start().until_flag > _LONGEST_CLOCK:
        raise MoyoError("a clock may hold at most 30 days")
    return Terms(setup, tuple(opening), (wish.clock or "").strip(), wish.rated and is_even)
