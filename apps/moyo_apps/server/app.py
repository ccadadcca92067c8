"""The whole server: the page, the owner's workbench, and the club that anybody may join."""

import asyncio
import functools
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import uvicorn
from babel import Locale
from fastapi import APIRouter, Depends, FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from moyo import __version__
from moyo.errors import MoyoError
from moyo.language import (
    ENGLISH,
    catalogue,
    checked_language,
    is_model_translated,
    languages,
    speaking,
    spoken,
)
from moyo_apps.server.access import caller, check_workbench, is_owner
from moyo_apps.server.club import limits, otp
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.routes import routes
from moyo_apps.server.collector import collect_garbage
from moyo_apps.server.doors import Doors
from moyo_apps.server.guard import Guard
from moyo_apps.server.house import House, seconds_a_move
from moyo_apps.server.limits import MESSAGE_BYTES
from moyo_apps.server.offers import lineups, offers
from moyo_apps.server.replies import refusal, reply
from moyo_apps.server.workbench import routes as workbench
from moyo_apps.server.workbench.routes import TheShelf
from moyo_apps.server.workbench.shelf import Shelf

WEB = Path(__file__).parents[1] / "web"

_PARTING_SECONDS = 1

_open = APIRouter()


class Server(uvicorn.Server):
    """`run([listener])` serves until it is stopped. Unless it `is_public`, all who call are the
    owner, so the listener must be on loopback."""

    def __init__(
        self,
        house: House,
        club: Club | None = None,
        is_public: bool = False,
        text_listener: socket.socket | None = None,
    ) -> None:
        self.shelf, self.club, self._doors = Shelf(house), club, Doors()
        self._text_listener = text_listener
        app = self._app()
        app.state.shelf, app.state.club, app.state.is_public = self.shelf, club, is_public
        settings = uvicorn.Config(
            Guard(app, is_public),
            http=self._doors.http_protocol(),
            log_config=None,
            proxy_headers=is_public,  # believed only from loopback
            server_header=False,
            ws_max_size=MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_PARTING_SECONDS,
        )
        super().__init__(settings)

    def _app(self) -> FastAPI:
        app = FastAPI(
            title="Moyo",
            version=__version__,
            lifespan=self._lifespan,
            openapi_url="/api/openapi.json",
            docs_url=None,  # both load scripts from other hosts
            redoc_url=None,
            telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        )
        app.include_router(_open, dependencies=[Depends(_language)])
        app.include_router(routes)
        app.include_router(workbench.api, dependencies=[Depends(_language), Depends(_workbench)])
        app.include_router(workbench.sockets)
        app.add_api_websocket_route("/{elsewhere:path}", _no_socket)
        app.mount("/", StaticFiles(directory=WEB, html=True))
        for kind in (MoyoError, RequestValidationError, HTTPException):
            app.add_exception_handler(kind, _refuse)
        return app

    @asynccontextmanager
    async def _lifespan(self, _app: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.callback(self.shelf.close)
            for duty in (self.shelf.tidy(), self._doors.keep(), collect_garbage()):
                stack.callback(asyncio.create_task(duty).cancel)
            if self.club:
                await stack.enter_async_context(self.club.running())
            if self.club and self._text_listener:
                welcome = functools.partial(otp.welcome, self.club, self._doors)
                text = await asyncio.start_server(
                    welcome, sock=self._text_listener, limit=limits.LINE_BYTES
                )
                stack.callback(text.close)
            yield


async def _language(lang: str = ENGLISH) -> AsyncIterator[None]:
    with speaking(lang):
        yield


async def _workbench(request: Request) -> None:
    check_workbench(request)


async def _refuse(_request: Request, error: Exception) -> Response:
    return refusal(error)


async def _no_socket(socket: WebSocket) -> None:
    await socket.close()


@_open.get("/api/about")
def about(shelf: TheShelf, request: Request) -> Response:
    """The games, terms and languages that can be chosen."""
    return reply(
        {
            "version": __version__,
            "you": (member := caller(request)) and member.entry(),
            "owner": is_owner(request),
            "public": request.app.state.is_public,
            "games": offers(shelf.house),
            "time": seconds_a_move(shelf.house),
            "language": shelf.house.language,
            "model_translated": is_model_translated(spoken()),
            "languages": {code: Locale.parse(code).display_name for code in languages()},
        }
    )


@_open.get("/api/lineups/{game}")
def lineups_of(shelf: TheShelf, game: str) -> Response:
    """A game's line-ups, the usual one first."""
    return reply(lineups(shelf.house, game))


@_open.get("/api/words/{language}")
def words(language: str) -> Response:
    """A catalogue: by English message, its translation."""
    known = checked_language(language)
    messages = () if known == ENGLISH else catalogue(known)
    return reply({each.id: each.string for each in messages if each.id and not each.pluralizable})
