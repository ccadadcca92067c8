"""The server's members and tables, and what follows when one comes or goes."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from weakref import WeakValueDictionary

from moyo.errors import MoyoError
from moyo.games.base import NOBODY, Result, opponent
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.club import events, limits
from moyo_apps.server.club.accounts import Accounts
from moyo_apps.server.club.archive import Archive, Card, Sitter
from moyo_apps.server.club.challenges import Challenges
from moyo_apps.server.club.engines import Engines
from moyo_apps.server.club.ledger import Ledger
from moyo_apps.server.club.limits import Allowances
from moyo_apps.server.club.lobby import Lobby
from moyo_apps.server.club.members import Event, Member, Visitor, tell
from moyo_apps.server.club.ratings import Rating
from moyo_apps.server.club.seats import NetworkPlayer
from moyo_apps.server.club.table import Table
from moyo_apps.server.club.terms import Terms, Wish, checked_terms
from moyo_apps.server.club.tournaments import Tournaments, points_of
from moyo_apps.server.house import House, load_rules
from moyo_apps.server.replies import Busy, Forbidden, log


class Club:
    def __init__(self, house: House, path: Path) -> None:
        self.house, self.ledger = house, Ledger(path)
        with self.ledger.readable():
            self.archive = Archive(self.ledger)
            self.accounts = Accounts(self.ledger, self._is_engaged)
        self.lobby = Lobby(self.ledger)
        self.challenges, self.tournaments = Challenges(self), Tournaments(self)
        self.engines = Engines(house)
        self.readers = Allowances(limits.DOWNLOADS_FROM_AN_ADDRESS, "too many requests")
        self.live: dict[int, Table] = {}
        self.present: set[Member] = set()
        self._tables = WeakValueDictionary[int, Table]()  # with finished ones that are watched
        self._opened = time.monotonic()
        self._reading = asyncio.Lock()
        self._senders = Allowances(limits.SAVED_POSITIONS_FROM_AN_ADDRESS, "too many records")
        self.ledger.on_trouble = self._tell_of_trouble

    @property
    def seconds_open(self) -> float:
        """Since the server started, or could save again. Nobody has kept others waiting longer."""
        return 0.0 if self.ledger.trouble else time.monotonic() - self._opened

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._restore()
        duties = [
            asyncio.create_task(self.ledger.keep()),
            asyncio.create_task(_every(limits.LOBBY_BATCH, self.lobby.publish)),
            asyncio.create_task(_every(limits.TIDYING, self._tidy)),
        ]
        try:
            yield
        finally:
            for duty in duties:
                duty.cancel()
            await asyncio.wait(duties)
            self.engines.close()
            self.ledger.close()

    def arrive(self, visitor: Visitor) -> None:
        member = visitor.member
        if len(member.visitors) >= limits.SOCKETS_OF_A_MEMBER:
            raise Busy(f"you already have {limits.SOCKETS_OF_A_MEMBER} connections")
        member.visitors.add(visitor)
        self.present.add(member)
        self.tell_of_self(member)
        self._note_presence(member)
        self.tournaments.pair(member)

    def depart(self, visitor: Visitor) -> None:
        member = visitor.member
        member.visitors.remove(visitor)
        self.lobby.audience.discard(visitor)
        for table in list(visitor.watched.values()):
            table.leave(visitor)
        if not member.visitors:
            self.present.remove(member)
            self.challenges.withdraw(member, received_too=True)
            for tournament in self.tournaments.of(member):
                self.tournaments.mark_ready(tournament, member, False)
            self.see_off(member)
        self._note_presence(member)

    def see_off(self, member: Member) -> None:
        """Nobody is left waiting for a guest who has gone for good."""
        if not (member.visitors or self.accounts.can_return(member)):
            self.tournaments.do_without(member)
            for table in list(member.tables.values()):
                table.finish(Result(opponent(table.side_of(member)), how="forfeit"))

    def tell_of_self(self, member: Member) -> None:
        def make() -> Event:
            offers = self.challenges.of(member).items()
            return member.entry() | {
                "event": "you",
                "tables": [_entry(table) for table in member.tables.values()],
                "offers": [self.challenges.entry(*each) for each in offers],
            }

        tell(self.ledger, member.visitors, make)

    def check_room(self, members: Iterable[Member]) -> None:
        if len(self.live) >= limits.TABLES:
            raise Busy(f"{limits.TABLES:,} games are being played; try later")
        for member in members:
            if len(member.tables) >= (1 if member.speaks_text else limits.TABLES_OF_A_MEMBER):
                raise Busy(f"{member.name} has no room for another game")

    def check_unaided(self, member: Member) -> None:
        """Before an engine helps this member with any position at all."""
        for table in member.tables.values():
            if not (table.card.help or table.has_engine):
                raise Forbidden(
                    f"you are playing game {table.number}, where an engine's help takes consent"
                )

    async def terms(self, wish: Wish, address: str) -> Terms:
        """Records are read one at a time, since each such thread slows the event loop."""
        if wish.saved:
            self._senders.take_unless_local(address)
        async with self._reading if wish.saved else nullcontext():
            return await in_thread(lambda: checked_terms(self.house, wish))

    def begin(
        self,
        terms: Terms,
        players: list[NetworkPlayer],
        password: str | None = None,
        tournament: int | None = None,
    ) -> Table:
        members = [player.member for player in players]
        self.check_room(members)
        terms = terms._replace(rated=terms.rated and not any(each.is_guest for each in members))
        first, second = (Sitter(each.member.id, each.name, each.engine) for each in players)
        stored = self.archive.begin(Card(terms, (first, second), time.time(), password, tournament))
        table = Table(self, self.house.game_type(terms.setup.game), stored, players)
        self._seat(table)
        for member in members:
            self.challenges.withdraw(member)
        self.ledger.then(table.refresh)  # the first clock starts when the players are told
        return table

    def show(self, table: Table) -> None:
        self.lobby.post("tables", table.number, lambda: _entry(table))

    async def table(self, number: int) -> Table:
        """Live or finished."""
        if (table := self._tables.get(number)) is None:
            await self.ledger.settled()
            table = self._tables.setdefault(number, await in_thread(lambda: self._read(number)))
        return table

    def rate(self, table: Table, result: Result) -> tuple[float, ...]:
        """Bring the players' ratings up to date, and give the changes."""
        if not table.card.terms.rated or result.how == "abandonment":
            return ()
        game, members = table.game.name, [player.member for player in table.players.values()]
        old = [member.ratings.get(game, Rating()) for member in members]
        for member, own, rival, points in zip(
            members, old, old[::-1], points_of(result), strict=True
        ):
            member.ratings[game] = own.after(points, rival)
            self.accounts.save(member)
        return tuple(
            each.ratings[game].elo - was.elo for each, was in zip(members, old, strict=True)
        )

    def follow(self, table: Table) -> None:
        """After each change at a table."""
        if table.ending is None:
            self.engines.prompt(table)
            return
        del self.live[table.number]
        self.lobby.post("tables", table.number, None)
        members = [player.member for player in table.players.values()]
        for member in members:
            del member.tables[table.number]
            self._note_games(member)
        self.tournaments.record(table, table.ending.result)
        for member in members:
            self.tournaments.pair(member)

    async def _tidy(self) -> None:
        """See to the limits on waiting."""
        for table in list(self.live.values()):
            table.tidy()
        self.tournaments.tidy()
        self.accounts.forget_old_guests()

    def _seat(self, table: Table) -> None:
        self.live[table.number] = self._tables[table.number] = table
        self.show(table)
        for player in table.players.values():
            player.member.tables[table.number] = table
            self._note_games(player.member)

    def _note_games(self, member: Member) -> None:
        if member.visitors:
            self.tell_of_self(member)
            self.lobby.post("people", member.name, member.entry)

    def _note_presence(self, member: Member) -> None:
        member.seen = time.time()
        self.accounts.save(member)
        self.lobby.post("people", member.name, member.entry if member.visitors else None)
        for table in list(member.tables.values()):
            table.refresh()

    def _is_engaged(self, member: Member) -> bool:
        organisers = (each.plan.organiser.id for each in self.tournaments.current.values())
        return bool(member.tables or self.tournaments.of(member) or member.id in organisers)

    def _tell_of_trouble(self) -> None:
        """Straight away, since nothing else gets through."""
        self._opened = time.monotonic()
        for member in self.present:
            for visitor in member.visitors:
                visitor.notify({"event": "trouble", "paused": bool(self.ledger.trouble)})
        for table in list(self.live.values()):
            table.refresh()

    def _read(self, number: int) -> Table:
        stored = self.archive.read(number)
        game = self.house.game_type(stored.card.terms.setup.game)
        load_rules(game)
        players = [
            NetworkPlayer(self.accounts.by_id.get(number) or Member(number, name), engine)
            for number, name, engine in stored.card.sitters
        ]
        return Table(self, game, stored, players)

    def _restore(self) -> None:
        """A player's clock stands still until they are back at their table."""
        for number in self.archive.unfinished():
            try:
                table = self._read(number)
            except MoyoError as error:  # such as a game whose plugin is not loaded
                log.warning("game %d waits for another start: %s", number, error)
                continue
            table.awaited = {side for side, player in table.players.items() if not player.engine}
            self._seat(table)
        self.tournaments.restore()
        self._opened = time.monotonic()
        for table in list(self.live.values()):
            if not all(self.accounts.can_return(table.players[x].member) for x in table.awaited):
                table.finish(Result(NOBODY, how="abandonment"))


async def _every(seconds: float, duty: Callable[[], Awaitable[None]]) -> None:
    """By the clock, so that no number of moves can starve it."""
    while True:
        await asyncio.sleep(seconds)
        try:
            await duty()
        except Exception:  # one game's fault must not end the duty to all the others
            log.exception("the server failed")


def _entry(table: Table) -> Event:
    return events.entry(table.game, table.number, table.card, table.ending)
