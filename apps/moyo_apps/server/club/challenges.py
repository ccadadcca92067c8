"""Offers of a game: open to the lobby, or made to one member. They last while both are here."""

import itertools
import random
from typing import TYPE_CHECKING, NamedTuple

from moyo.errors import MoyoError
from moyo.games.base import FIRST, SECOND
from moyo.games.game_type import GameType
from moyo_apps.server.club import limits
from moyo_apps.server.club.members import Event, Member, tell
from moyo_apps.server.club.seats import NetworkPlayer
from moyo_apps.server.club.table import Table
from moyo_apps.server.club.terms import Terms
from moyo_apps.server.replies import Busy, NotFound

if TYPE_CHECKING:
    from moyo_apps.server.club.club import Club

TEXT_GAME = "othello"  # the one that the text protocol can carry


class Offer(NamedTuple):
    maker: Member
    game: GameType
    terms: Terms
    side: int | None = None  # the maker's; by default, drawn by lot
    invited: Member | None = None
    password: str | None = None  # its hash

    @property
    def parties(self) -> list[Member]:
        return [self.maker, self.invited] if self.invited else [self.maker]


def seating(maker: NetworkPlayer, rival: NetworkPlayer, side: int | None) -> list[NetworkPlayer]:
    return [maker, rival] if (side or random.choice((FIRST, SECOND))) == FIRST else [rival, maker]


class Challenges:
    def __init__(self, club: "Club") -> None:
        self._club = club
        self._offers: dict[int, Offer] = {}
        self._by_member: dict[Member, set[int]] = {}  # made or received
        # Not from 1, or after a restart a page could accept another offer than the one it shows.
        self._numbers = itertools.count(random.randrange(2**40))

    def of(self, member: Member) -> dict[int, Offer]:
        return {number: self._offers[number] for number in sorted(self._by_member.get(member, ()))}

    def offer(self, number: int, member: Member) -> Offer:
        """One that this member may see."""
        offer = self._offers.get(number)
        if offer is None or (offer.invited and member not in offer.parties):
            raise NotFound("that challenge is no longer open")
        return offer

    def entry(self, number: int, offer: Offer) -> Event:
        return {
            "offer": number,
            "from": offer.maker.name,
            "to": offer.invited and offer.invited.name,
            "terms": offer.terms.entry(offer.game),
            "side": offer.side,
            "protected": offer.password is not None,
        }

    def make(self, offer: Offer) -> int:
        maker, invited = offer.maker, offer.invited
        made = [each for each in self.of(maker).values() if each.maker is maker]
        if len(made) >= limits.OFFERS_OF_A_MEMBER:
            raise Busy(f"you already have {len(made)} challenges open")
        if invited:
            _check_invitation(offer, invited, made)
        self._club.check_room(offer.parties)
        number = next(self._numbers)
        self._offers[number] = offer
        for member in offer.parties:
            self._by_member.setdefault(member, set()).add(number)
            self._club.tell_of_self(member)
        if invited is None:
            self._club.lobby.post("offers", number, lambda: self.entry(number, offer))
        return number

    def accept(self, number: int, member: Member) -> Table:
        """The caller has checked any password."""
        offer = self.offer(number, member)
        if offer.maker is member:
            raise MoyoError("that is your own challenge")
        players = seating(NetworkPlayer(offer.maker), NetworkPlayer(member), offer.side)
        return self._club.begin(offer.terms, players, offer.password)

    def decline(self, number: int, member: Member) -> None:
        """Or withdraw one's own."""
        offer = self.offer(number, member)
        if member not in offer.parties:
            raise MoyoError("that challenge is open to anybody")
        if member is offer.invited:
            refusal = {"event": "declined", "offer": number, "by": member.name}
            tell(self._club.ledger, offer.maker.visitors, lambda: refusal)
        self._drop(number)

    def withdraw(self, member: Member, received_too: bool = False) -> None:
        for number, offer in self.of(member).items():
            if received_too or offer.maker is member:
                self._drop(number)

    def _drop(self, number: int) -> None:
        offer = self._offers.pop(number)
        for member in offer.parties:
            self._by_member[member].remove(number)
            if not self._by_member[member]:
                del self._by_member[member]
            self._club.tell_of_self(member)
        if offer.invited is None:
            self._club.lobby.post("offers", number, None)


def _check_invitation(offer: Offer, invited: Member, made: list[Offer]) -> None:
    if invited is offer.maker:
        raise MoyoError("you cannot challenge yourself")
    if not invited.visitors:
        raise NotFound(f"{invited.name} is not here")
    if any(each.invited is invited for each in made):
        raise MoyoError(f"you have already challenged {invited.name}")
    terms = offer.terms
    is_plain = offer.game.name == TEXT_GAME and terms.setup == offer.game.setup()
    if invited.speaks_text and (not is_plain or terms.opening or terms.clock):
        raise MoyoError(f"{invited.name}'s program plays only plain Othello, with no clock")
