"""Who can sit at the board. Each is shown the whole position, so takebacks need no telling."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from moyo.blackboard.choice import Choice
from moyo.games.base import Position, Result
from moyo.play.clocks import Clock
from moyo.play.engine import Engine

PERSON, ENGINE = "person", "moyo"  # seats, as a game file names them

Clocks = Mapping[int, Clock]  # by side; empty if the game has no clock


class Player(ABC):
    name: str
    may_retry = False  # a person tries again after an illegal move; an engine forfeits

    @abstractmethod
    def choose(self, position: Position, clocks: Clocks, clean_up: bool) -> int | None:
        """A move or RESIGN. None means that the game was changed, as by a takeback: ask again.

        With `clean_up`, the players have disagreed over dead pieces, and must capture them.
        """

    def dead_pieces(self, position: Position) -> frozenset[int] | None:
        """What this player holds to be dead at the end. None accepts the other's view."""
        return None

    def final_score(self, position: Position) -> Result | None:
        """This player's own count, if it has one."""
        return None

    def set_pace(self, seconds: float | None, timeout: float) -> None:  # noqa: B027
        """Tell an outside engine its time for a move with no clock, and how long to wait for it."""

    def prepare(self) -> None:  # noqa: B027
        """Get ready, before any clock runs."""

    def new_game(self, seed: int) -> None:  # noqa: B027
        """Forget earlier games, so that this one does not depend on them."""

    def refused(self, reason: str) -> None:  # noqa: B027
        """Hear why a move was not accepted."""

    def game_over(self, position: Position, result: Result) -> None:  # noqa: B027
        """Hear how the game ended. Raises RulesDisagreement if this player would not agree."""

    def close(self) -> None:  # noqa: B027
        """Let go of processes and threads."""


class LineupPlayer(Player):
    def __init__(self, engine: Engine, name: str = "") -> None:
        self.engine = engine
        self.name = name or f"Moyo ({engine.lineup.name})"

    def choose(self, position: Position, clocks: Clocks, clean_up: bool) -> int:
        effort = self.engine.effort_under(clocks.get(position.to_move), position)
        analysis = self.engine.think(
            position, effort._replace(clean_up=True) if clean_up else effort
        )
        return int(analysis[Choice].move)

    def dead_pieces(self, position: Position) -> frozenset[int] | None:
        return self.engine.dead_pieces(position)

    def prepare(self) -> None:
        self.engine.prepare()

    def new_game(self, seed: int) -> None:
        self.engine.blackboard.seed = seed
        self.engine.blackboard.forget()

    def close(self) -> None:
        self.engine.close()
