"""A member is somebody with a name here. A visitor is one of a member's connections."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from moyo.language import ENGLISH, speaking
from moyo_apps.server.club import limits
from moyo_apps.server.club.ledger import Ledger
from moyo_apps.server.club.limits import Allowance
from moyo_apps.server.club.ratings import Rating
from moyo_apps.server.replies import as_json

if TYPE_CHECKING:
    from moyo_apps.server.club.table import Table

Event = dict[str, Any]


@dataclass(eq=False)
class Member:
    id: int  # never given to another, as a guest's name may be
    name: str
    password: str | None = field(default=None, repr=False)  # its hash; a guest has none
    ratings: dict[str, Rating] = field(default_factory=dict)  # by game
    seen: float = field(default_factory=time.time)  # last
    visitors: set["Visitor"] = field(default_factory=set)
    tables: dict[int, "Table"] = field(default_factory=dict)  # at which they are playing
    admitted: set[int] = field(default_factory=set)  # the games whose passwords they have given
    chatter: Allowance = field(default_factory=lambda: Allowance(limits.CHAT))

    @property
    def is_guest(self) -> bool:
        return self.password is None

    @property
    def is_bot(self) -> bool:
        return any(visitor.is_bot for visitor in self.visitors)

    @property
    def speaks_text(self) -> bool:
        return any(visitor.speaks_text for visitor in self.visitors)

    @property
    def seconds_away(self) -> float:
        return 0.0 if self.visitors else time.time() - self.seen

    def entry(self) -> Event:
        return {
            "name": self.name,
            "guest": self.is_guest,
            "bot": self.is_bot,
            "text": self.speaks_text,
            "ratings": {game: rating.entry() for game, rating in self.ratings.items()},
            "playing": list(self.tables),
        }


class Visitor(ABC):
    language = ENGLISH
    is_bot = False  # and so always ready for a tournament game
    speaks_text = False  # and so can play only plain Othello, one game at a time
    session: bytes | None = None

    def __init__(self, member: Member, address: str) -> None:
        self.member, self.address = member, address
        self.watched: dict[int, Table] = {}

    @abstractmethod
    def hear(self, event: Event, text: str) -> None:
        """`text` is the event as JSON. This never waits."""

    def notify(self, event: Event) -> None:
        self.hear(event, as_json(event))

    @abstractmethod
    def dismiss(self, reason: str) -> None:
        """End the connection."""


def tell(ledger: Ledger, visitors: Iterable[Visitor], make: Callable[[], Event]) -> None:
    """The event is made now, once for each language, and is heard when the disk has caught up."""
    hearers = list(visitors)
    versions: dict[str, tuple[Event, str]] = {}
    for language in {visitor.language for visitor in hearers}:
        with speaking(language):
            event = make()
        versions[language] = event, as_json(event)

    def deliver() -> None:
        for visitor in hearers:
            visitor.hear(*versions[visitor.language])

    if hearers:
        ledger.then(deliver)
