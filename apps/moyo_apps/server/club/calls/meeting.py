"""Calls for finding a game: the lobby, chat and challenges."""

import time
from typing import Annotated

from pydantic import Field

from moyo_apps.server.analyst import in_thread
from moyo_apps.server.arguments import Word
from moyo_apps.server.club import limits
from moyo_apps.server.club.calls.declaring import (
    DEAR,
    Line,
    Number,
    Side,
    call,
    lock,
    unlock,
    watched_table,
)
from moyo_apps.server.club.challenges import Offer, seating
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.members import Event, Visitor, tell
from moyo_apps.server.club.seats import HouseEngine, NetworkPlayer
from moyo_apps.server.club.terms import Wish
from moyo_apps.server.replies import Busy, NotFound


@call(DEAR)
def lobby(club: Club, visitor: Visitor, on: bool = True) -> None:
    if on:
        club.lobby.enter(visitor)
    else:
        club.lobby.audience.discard(visitor)


@call()
def say(
    club: Club,
    visitor: Visitor,
    text: Line,
    table: Number | None = None,
    to: Word | None = None,
) -> None:
    member = visitor.member
    if not member.chatter.take():
        raise Busy("you are chatting too fast")
    line = {"from": member.name, "text": text, "at": round(time.time(), 3)}
    if to is not None:
        hearer = club.accounts.named(to)
        if not hearer.visitors:
            raise NotFound(f"{hearer.name} is not here")
        private = line | {"event": "chat", "to": hearer.name}
        tell(club.ledger, hearer.visitors | member.visitors, lambda: private)
    elif table is not None:
        watched = watched_table(visitor, table)
        watched.chat.append(line)
        watched.tell(lambda: line | {"event": "chat", "table": table})
    else:
        club.lobby.say(line)


@call(DEAR)
async def challenge(
    club: Club,
    visitor: Visitor,
    terms: Wish = Wish(),  # noqa: B008 (pydantic copies it)
    side: Side | None = None,
    to: Word | None = None,
    password: Word | None = None,
) -> Event:
    checked = await club.terms(terms, visitor.address)
    hashed = await lock(club, visitor, password)
    game, invited = club.house.game_type(checked.setup.game), to and club.accounts.named(to)
    offer = Offer(visitor.member, game, checked, side, invited or None, hashed)
    return {"offer": club.challenges.make(offer)}


@call(DEAR)
async def challenge_engine(
    club: Club,
    visitor: Visitor,
    terms: Wish = Wish(),  # noqa: B008
    side: Side | None = None,
    lineup: Word | None = None,
    level: Annotated[int, Field(ge=1, le=10)] | None = None,
    password: Word | None = None,
) -> Event:
    checked, engine = await club.terms(terms, visitor.address), HouseEngine(lineup, level)
    await in_thread(lambda: club.engines.entrant(checked.setup.game, engine))
    hashed = await lock(club, visitor, password)
    if terms.saved:  # which could be the position of a live game
        club.check_unaided(visitor.member)
    tables = (table for member in club.present for table in member.tables.values())
    if sum(table.has_engine for table in tables) >= limits.ENGINE_TABLES:
        raise Busy(f"the engines are playing {limits.ENGINE_TABLES} games; try later")
    players = seating(NetworkPlayer(visitor.member), NetworkPlayer.for_engine(engine), side)
    return {"table": club.begin(checked, players, hashed).number}


@call(DEAR)
async def accept(club: Club, visitor: Visitor, offer: Number, password: Word = "") -> Event:
    made = club.challenges.offer(offer, visitor.member)
    if made.invited is None:
        await unlock(club, visitor, made.password, password, f"offer {offer}")
    return {"table": club.challenges.accept(offer, visitor.member).number}


@call()
def decline(club: Club, visitor: Visitor, offer: Number) -> None:
    club.challenges.decline(offer, visitor.member)
