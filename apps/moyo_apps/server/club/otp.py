"""The text protocol for Othello programs: a command a line, over TCP. Its users are guests."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from moyo.errors import MoyoError, unknown
from moyo.games.base import FIRST, opponent
from moyo_apps.server.club import calls, limits
from moyo_apps.server.club.accounts import SERVER, NameTaken
from moyo_apps.server.club.challenges import TEXT_GAME, Offer
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.connection import Connection
from moyo_apps.server.club.members import Event, Member
from moyo_apps.server.club.table import Table
from moyo_apps.server.club.terms import Terms, Wish
from moyo_apps.server.doors import Doors, address_of
from moyo_apps.server.replies import NotFound, complaint

NOBODY = "-"  # in WHO, the opponent of somebody who is not playing
_COLOURS = {1: "BLACK", 2: "WHITE"}
_GREETINGS = 10  # lines, in which to find a free name


class TextVisitor(Connection):
    speaks_text = True

    def __init__(
        self,
        club: Club,
        member: Member,
        terms: Terms,
        streams: tuple[asyncio.StreamReader, asyncio.StreamWriter],
    ) -> None:
        self._reader, self._writer = streams
        super().__init__(club, member, address_of(self._writer.transport))
        self._terms = terms
        self._announced: set[int] = set()  # offers
        self._table: Table | None = None  # from NEWGAME to ENDGAME
        self._side: int = FIRST
        self._commands: dict[str, Callable[[str], None]] = {
            "WHO": self._who,
            "MSG": self._msg,
            "MATCH": self._match,
            "ACCEPT": self._accept,
            "MOVE": self._move,
            "ENDGAME": self._endgame,
        }

    async def write(self, text: str) -> None:
        self._writer.write(_encoded(text))
        await self._writer.drain()

    async def read(self) -> None:
        while line := await _next_line(self._reader):
            command, rest = line
            if command == "QUIT":
                break
            try:
                self.charge(1)
                if command and command not in self._commands:
                    raise unknown("command", command[:20], [*self._commands, "QUIT"])
                if command:
                    self._commands[command](rest)
            except Exception as error:
                self._answer(f"MSG {SERVER} {complaint(error)}")
            await asyncio.sleep(0)
        # A program may send its last commands and hang up, and still listen for the answers.
        await self.club.ledger.settled()
        await asyncio.sleep(0)

    def hear(self, event: Event, text: str) -> None:
        kind, name = event["event"], self.member.name
        if self not in self.member.visitors:  # it hung up while the event waited for the disk
            return
        if kind == "you":
            self._hear_of_self(event)
        elif kind == "chat" and event["from"] != name:
            self.send(f"MSG {event['from']} {event['text']}")
        elif kind == "declined" and "by" in event:
            self.send(f"MSG {SERVER} {event['by']} has declined")
        elif self._table and event.get("table") == self._table.number and "phase" in event:
            self._hear_of_game(self._table, event)

    def _hear_of_self(self, event: Event) -> None:
        received = {x["offer"]: x["from"] for x in event["offers"] if x["to"] == self.member.name}
        for number in sorted(received.keys() - self._announced):
            self.send(f"REQMATCH {received[number]}")
        self._announced = set(received)
        if self._table is None and (table := next(iter(self.member.tables.values()), None)):
            self._table, self._side = table, table.side_of(self.member)
            table.join(self)

    def _hear_of_game(self, table: Table, event: Event) -> None:
        game, side = table.game, self._side
        assert game.pass_move is not None
        if event["event"] == "table":
            self.send(f"NEWGAME {table.players[opponent(side)].name} {_COLOURS[side]}")
        for step in event.get("steps") or ([event["step"]] if "step" in event else []):
            if step["side"] != side and step["move"] != game.move_name(game.pass_move):
                self.send(f"MOVE {_COLOURS[step['side']][0]}{step['move'].upper()}")
        if event["phase"] == "over":
            self.send("ENDGAME")
            self._table = None
            table.leave(self)

    def _answer(self, text: str) -> None:
        self.club.ledger.then(lambda: self.send(text))

    def _who(self, _: str) -> None:
        def rival(member: Member) -> str:
            for table in member.tables.values():
                return table.players[opponent(table.side_of(member))].name.split()[0]
            return NOBODY

        self.charge(len(self.club.present) // 100)
        pairs = sorted((member.name, rival(member)) for member in self.club.present)
        self._answer(" ".join(["BEGWHO", *(name for pair in pairs for name in pair), "ENDWHO"]))

    def _msg(self, rest: str) -> None:
        name, _, text = rest.partition(" ")
        given = calls.CALLS["say"].arguments(text=text, to=name)
        calls.meeting.say(self.club, self, **vars(given))

    def _match(self, name: str) -> None:
        game, invited = self.club.house.game_type(TEXT_GAME), self.club.accounts.named(name)
        self.club.challenges.make(Offer(self.member, game, self._terms, FIRST, invited))

    def _accept(self, name: str) -> None:
        maker = self.club.accounts.named(name)
        for number, offer in self.club.challenges.of(self.member).items():
            if offer.maker is maker and offer.invited is self.member:
                self.club.challenges.accept(number, self.member)
                return
        raise NotFound(f"{maker.name} has not asked you for a match")

    def _move(self, text: str) -> None:
        table = self._playing()
        side = table.side_of(self.member)
        if len(text) != len("BF5") or text[0].upper() != _COLOURS[side][0]:
            raise MoyoError(f"you are {_COLOURS[side]}: write a move as {_COLOURS[side][0]}F5")
        table.play(side, table.game.parse_point(text[1:]), table.tree.position.move_number + 1)
        self.allowance.refund()

    def _endgame(self, _: str) -> None:
        if self.member.tables:  # programs also send it when the board is full
            calls.tables.resign(self.club, self, self._playing().number)

    def _playing(self) -> Table:
        for table in self.member.tables.values():
            return table
        raise MoyoError("you are not playing")


async def welcome(
    club: Club, doors: Doors, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    """One connection, from its first line to its last."""
    with suppress(OSError, asyncio.CancelledError):
        if doors.admits(writer.transport):
            terms = await club.terms(Wish(game=TEXT_GAME), address_of(writer.transport))
            async with asyncio.timeout(limits.TEXT_GREETING):
                member = await _greet(club, reader, writer)
            if member:
                writer.write(_encoded(f"USEROK {member.name}"))
                if reason := await TextVisitor(club, member, terms, (reader, writer)).attend():
                    writer.write(_encoded(f"MSG {SERVER} {reason}"))
    writer.close()


async def _greet(
    club: Club, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> Member | None:
    for _ in range(_GREETINGS):
        command, name = await _next_line(reader) or ("QUIT", "")
        try:
            if command == "QUIT":
                break
            if command != "USER":
                raise MoyoError("say USER and your name first")
            return club.accounts.guest(name, address_of(writer.transport))
        except NameTaken:
            writer.write(_encoded(f"USERDUPE {name}"))
        except MoyoError as error:
            writer.write(_encoded(f"MSG {SERVER} {error}"))
    return None


async def _next_line(reader: asyncio.StreamReader) -> tuple[str, str] | None:
    """The command and the rest. None at the end, after silence, or for a line that is too long."""
    try:
        line = await asyncio.wait_for(reader.readline(), limits.TEXT_SILENCE)
    except (TimeoutError, ValueError):
        return None
    command, _, rest = " ".join(line.decode(errors="replace").split()).partition(" ")
    return (command.upper(), rest) if line else None


def _encoded(line: str) -> bytes:
    return f"{line}\n".encode()
