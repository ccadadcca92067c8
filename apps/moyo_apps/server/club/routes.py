"""The game server's addresses. docs/protocols/server.md describes them."""

import asyncio
from contextlib import suppress
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response, WebSocket
from pydantic import BaseModel
from starlette.requests import HTTPConnection
from starlette.websockets import WebSocketDisconnect

from moyo.errors import MoyoError
from moyo.language import ENGLISH, checked_language
from moyo_apps.server.access import caller, cookie_name, token_of
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.arguments import STRICT, Word
from moyo_apps.server.club import events, limits
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.members import Event, Member
from moyo_apps.server.club.sockets import SocketVisitor
from moyo_apps.server.replies import Forbidden, NotFound, attachment, close_refusing, reply

_LARGEST_NUMBER = 2**63 - 1
_RANKED = 100
_TRY_AGAIN = 1013  # the code with which a WebSocket is closed

routes = APIRouter(prefix="/api/club")


async def _club(connection: HTTPConnection) -> Club:
    club: Club | None = connection.app.state.club
    if club is None:
        raise NotFound("this server has no lobby, since it could not open its database")
    return club


TheClub = Annotated[Club, Depends(_club)]


class Guest(BaseModel):
    model_config = STRICT

    name: Word


class Login(Guest):
    password: Word


class NewPassword(BaseModel):
    model_config = STRICT

    old: Word
    new: Word


@routes.post("/guest")
async def guest(club: TheClub, request: Request, given: Guest) -> Response:
    """Come in under a name that nobody has."""
    return await _let_in(club, request, club.accounts.guest(given.name, _address(request)))


@routes.post("/register")
async def register(club: TheClub, request: Request, given: Login) -> Response:
    """Open an account, and log in."""
    member = await club.accounts.register(given.name, given.password, _address(request))
    return await _let_in(club, request, member)


@routes.post("/login")
async def login(club: TheClub, request: Request, given: Login) -> Response:
    member = await club.accounts.log_in(given.name, given.password, _address(request))
    return await _let_in(club, request, member)


@routes.post("/password")
async def password(club: TheClub, request: Request, given: NewPassword) -> Response:
    """Change it, which logs the account out everywhere else."""
    member, _ = club.accounts.session_of(token_of(request))
    await club.accounts.change_password(member, given.old, given.new, _address(request))
    return await _let_in(club, request, member)


@routes.post("/logout")
async def logout(club: TheClub, request: Request) -> Response:
    with suppress(Forbidden):
        member, session = club.accounts.session_of(token_of(request))
        club.accounts.end_session(session)
        club.see_off(member)
    await club.ledger.settled()
    (response := reply(None)).delete_cookie(cookie_name(request))
    return response


@routes.get("/ratings/{game}")
async def ratings(club: TheClub, request: Request, game: Word) -> Response:
    """The highest in a game."""
    club.readers.take(_address(request))
    members = list(club.accounts.by_id.values())

    def ranked() -> list[Event]:
        rated = [(each.ratings[game], each.name) for each in members if game in each.ratings]
        return [{"name": name} | rating.entry() for rating, name in sorted(rated)[::-1][:_RANKED]]

    return reply(await in_thread(ranked))


@routes.get("/games")
async def games(
    club: TheClub,
    request: Request,
    game: Word | None = None,
    player: Word | None = None,
    before: Annotated[int, Query(ge=0, le=_LARGEST_NUMBER)] = _LARGEST_NUMBER,
    count: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Response:
    """Finished games, the latest first. `before` is a game's number."""

    def listed() -> list[Event]:
        found = club.archive.finished(game or None, player, before, count)
        kinds = [club.house.games.get(card.terms.setup.game) for _, card, _ in found]
        return [events.entry(kind, *each) for kind, each in zip(kinds, found, strict=True) if kind]

    club.readers.take(_address(request))
    return reply(await in_thread(listed))


@routes.get("/games/{number}/record")
async def record(
    club: TheClub, request: Request, number: Annotated[int, Path(ge=0, le=_LARGEST_NUMBER)]
) -> Response:
    """A game in its usual format. A protected one is for those who have been let in to it."""

    def written() -> Response:
        stored = club.archive.read(number)
        if not stored.card.admits(caller(request), number):
            raise Forbidden("it takes a password: watch the game first")
        game = club.house.game_type(stored.record.setup.game)
        stored.record.root.extras["DT"] = [date.fromtimestamp(stored.card.began).isoformat()]
        name = "-".join([str(number), *stored.record.players]) + game.record_suffix
        return attachment(name, game.write(stored.record))

    club.readers.take(_address(request))
    return await in_thread(written)


@routes.websocket("/socket")
async def socket(socket: WebSocket, lang: str = ENGLISH, bot: bool = False) -> None:
    await socket.accept()
    try:
        club = await _club(socket)
        member, session = club.accounts.session_of(token_of(socket))
        visitor = SocketVisitor(club, member, _address(socket), socket)
        visitor.language, visitor.is_bot, visitor.session = checked_language(lang), bot, session
        reason = await visitor.attend()
    except MoyoError as error:
        await close_refusing(socket, error)
    else:
        with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):  # it has gone already
            await asyncio.wait_for(socket.close(_TRY_AGAIN, reason), 1)


async def _let_in(club: Club, request: Request, member: Member) -> Response:
    token = club.accounts.begin_session(member)
    await club.ledger.settled()
    response = reply({"name": member.name, "token": token})
    is_secure = request.url.scheme == "https"
    cookie, life = cookie_name(request), limits.ACCOUNT_SESSION
    response.set_cookie(cookie, token, life, secure=is_secure, httponly=True, samesite="strict")
    return response


def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
