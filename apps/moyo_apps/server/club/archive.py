"""Games as the ledger keeps them, from the first move on."""

from typing import NamedTuple

from moyo.blackboard.codec import pack, unpack
from moyo.games.base import Result, Turn
from moyo.games.record import Node, Record
from moyo.play.recorded_time import note_control
from moyo.play.tree import record_of
from moyo_apps.server.club.ledger import Ledger
from moyo_apps.server.club.members import Member
from moyo_apps.server.club.seats import HouseEngine
from moyo_apps.server.club.terms import Terms
from moyo_apps.server.replies import NotFound


class Sitter(NamedTuple):
    id: int
    name: str
    engine: HouseEngine | None


class Card(NamedTuple):
    """What is settled when a game begins."""

    terms: Terms
    sitters: tuple[Sitter, Sitter]
    began: float
    password: str | None = None  # its hash
    tournament: int | None = None
    help: bool = False  # whether the players have agreed to the engine's help

    def admits(self, member: Member | None, number: int) -> bool:
        """Whether this member, or somebody who has not logged in, may see the game."""
        players = (sitter.id for sitter in self.sitters)
        is_let_in = member and (member.id in players or number in member.admitted)
        return self.password is None or bool(is_let_in)


class Ending(NamedTuple):
    result: Result
    dead: tuple[int, ...] = ()
    rating_changes: tuple[float, ...] = ()  # by side, if it was rated


class Stored(NamedTuple):
    number: int
    card: Card
    record: Record
    ending: Ending | None = None


def opening_record(card: Card) -> Record:
    record = record_of(card.terms.setup, list(card.terms.opening))
    record.players = (card.sitters[0].name, card.sitters[1].name)
    if control := card.terms.control:
        note_control(record, control)
    return record


class Archive:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._last = int(ledger.query("SELECT coalesce(max(id), 0) FROM games")[0][0])

    def begin(self, card: Card) -> Stored:
        self._last += 1
        names = (sitter.name.lower() for sitter in card.sitters)
        row = (self._last, card.terms.setup.game, *names, pack(card))
        self._ledger.write("INSERT INTO games VALUES (?, ?, ?, ?, ?, NULL)", *row)
        return Stored(self._last, card, opening_record(card))

    def amend(self, game: int, card: Card) -> None:
        self._ledger.write("UPDATE games SET terms = ? WHERE id = ?", pack(card), game)

    def add_move(self, game: int, number: int, node: Node) -> None:
        content = pack((node.step, node.time_left))
        self._ledger.write("INSERT INTO steps VALUES (?, ?, ?)", game, number, content)

    def take_back(self, game: int, kept: int) -> None:
        self._ledger.write("DELETE FROM steps WHERE game = ? AND number > ?", game, kept)

    def end(self, game: int, ending: Ending) -> None:
        self._ledger.write("UPDATE games SET ending = ? WHERE id = ?", pack(ending), game)

    # These wait for the disk, so they are called off the event loop.

    def unfinished(self) -> list[int]:
        return [game for (game,) in self._ledger.query("SELECT id FROM games WHERE ending IS NULL")]

    def read(self, game: int) -> Stored:
        query = "SELECT content FROM steps WHERE game = ? ORDER BY number"
        with self._ledger.readable():
            rows = self._ledger.query("SELECT terms, ending FROM games WHERE id = ?", game)
            if not rows:
                raise NotFound(f"there is no game {game}")
            card, ending = _header(*rows[0])
            record = opening_record(card)
            node = record.line()[-1]
            for (content,) in self._ledger.query(query, game):
                turn, time_left = unpack(content, tuple[Turn, tuple[float, int] | None])
                node = node.add(turn)
                node.time_left = time_left
        record.result = ending.result if ending else None
        return Stored(game, card, record, ending)

    def finished(
        self, game: str | None, player: str | None, before: int, count: int
    ) -> list[tuple[int, Card, Ending | None]]:
        """Each with its number and its ending, the latest first."""
        by_player, names = ("AND ? IN (first, second)", [player.lower()]) if player else ("", [])
        query = f"""SELECT id, terms, ending FROM games WHERE ending IS NOT NULL
            AND game = coalesce(?, game) {by_player} AND id < ? ORDER BY id DESC LIMIT ?"""
        with self._ledger.readable():
            rows = self._ledger.query(query, game, *names, before, count)
            return [(number, *_header(terms, ending)) for number, terms, ending in rows]


def _header(terms: bytes, ending: bytes | None) -> tuple[Card, Ending | None]:
    return unpack(terms, Card), unpack(ending, Ending) if ending else None
