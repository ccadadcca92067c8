"""A player at the other end of a connection, or in an engine's process."""

from typing import NamedTuple

from moyo.errors import IllegalMove
from moyo.games.base import Position
from moyo.play.players import Clocks, Player
from moyo_apps.server.club.members import Member


class HouseEngine(NamedTuple):
    """One of the server's own line-ups."""

    lineup: str | None = None  # by default, the one that the server was started with
    level: int | None = None

    @property
    def name(self) -> str:
        """It has a space or is reserved, so no member can take it."""
        details = [self.lineup, self.level and f"level {self.level}"]
        return f"Moyo ({', '.join(map(str, filter(None, details)))})" if any(details) else "Moyo"


class NetworkPlayer(Player):
    """It never keeps the referee waiting: it is asked when its answer has arrived."""

    may_retry = True

    def __init__(self, member: Member, engine: HouseEngine | None = None) -> None:
        self.member, self.engine, self.name = member, engine, member.name
        self.move: int | None = None  # as it arrived
        self.dead: frozenset[int] | None = None  # as it last proposed

    @classmethod
    def for_engine(cls, engine: HouseEngine) -> "NetworkPlayer":
        return cls(Member(0, engine.name), engine)

    @property
    def is_here(self) -> bool:
        return bool(self.engine or self.member.visitors)

    def choose(self, position: Position, clocks: Clocks, clean_up: bool) -> int | None:
        move, self.move = self.move, None
        return move

    def dead_pieces(self, position: Position) -> frozenset[int] | None:
        dead, self.dead = self.dead, None
        return dead

    def refused(self, reason: str) -> None:
        raise IllegalMove(reason)
