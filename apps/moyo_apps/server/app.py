"""The routes. docs/api.md describes them."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from babel import Locale
from fastapi import APIRouter, Body, Depends, FastAPI, Query, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection

from moyo import __version__
from moyo.blackboard.blackboard import DEFAULT_EFFORT
from moyo.errors import MoyoError
from moyo.language import (
    ENGLISH,
    _,
    catalogue,
    checked_language,
    is_model_translated,
    languages,
    speaking,
    spoken,
)
from moyo.review import annotated
from moyo_apps.server import cases, inspection, moves, reviews, study, views  # noqa: F401 (their calls)
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.calls import CALLS, Call
from moyo_apps.server.guard import UPLOADS, Guard
from moyo_apps.server.house import House, NewGame
from moyo_apps.server.lab import Lab
from moyo_apps.server.limits import VIEWERS
from moyo_apps.server.replies import Busy, NotFound, as_json, refusal, reply, status_of
from moyo_apps.server.saved import listing
from moyo_apps.server.shelf import Shelf
from moyo_apps.server.sitting import Sitting
from moyo_apps.server.uploads import read_upload
from moyo_apps.server.viewer import Viewer

WEB = Path(__file__).parents[1] / "web"

_REFUSED = 4000  # added to the status, it is the code with which a WebSocket is closed
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


async def _shelf(connection: HTTPConnection) -> Shelf:
    shelf: Shelf = connection.app.state.shelf
    return shelf


async def _language(lang: str = ENGLISH) -> AsyncIterator[None]:
    with speaking(lang):
        yield


TheShelf = Annotated[Shelf, Depends(_shelf)]
Start = Annotated[int, Query(ge=0)]

api = APIRouter(dependencies=[Depends(_language)])
sockets = APIRouter()


def make_app(house: House) -> FastAPI:
    app = FastAPI(
        title="Moyo",
        version=__version__,
        lifespan=_lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # both load scripts from other hosts
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.shelf = Shelf(house)
    app.include_router(api)
    app.include_router(sockets)
    app.mount("/", StaticFiles(directory=WEB, html=True))
    app.add_middleware(Guard)
    for kind in (MoyoError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    shelf: Shelf = app.state.shelf
    threading.Thread(target=shelf.house.warm_up, daemon=True).start()
    tidying = asyncio.create_task(shelf.tidy())
    yield
    tidying.cancel()
    shelf.close()


async def _refuse(_request: Request, error: Exception) -> Response:
    return refusal(error)


@api.get("/api/about")
def about(shelf: TheShelf) -> Response:
    """The games, rules, line-ups and languages that can be chosen."""
    lineup = shelf.house.lineup
    game = lineup.registry.game
    return reply(
        {
            "version": __version__,
            "game": game.name,
            "sides": [_(name) for name in game.side_names],
            "rules": {name: _(title) for name, title in game.rule_names.items()},
            "time": shelf.house.time or (None if shelf.house.visits else DEFAULT_EFFORT.seconds),
            "lineup": lineup.name,
            "lineups": sorted(lineup.registry.lineups),
            "language": shelf.house.language,
            "model_translated": is_model_translated(spoken()),
            "languages": {code: Locale.parse(code).display_name for code in languages()},
        }
    )


@api.get("/api/words/{language}")
def words(language: str) -> Response:
    """A catalogue: by English message, its translation."""
    known = checked_language(language)
    messages = () if known == ENGLISH else catalogue(known)
    return reply({each.id: each.string for each in messages if each.id and not each.pluralizable})


@api.get("/api/games")
def games(
    shelf: TheShelf, start: Start = 0, count: Annotated[int, Query(ge=1, le=200)] = 24
) -> Response:
    """The saved games, the latest first."""
    return reply(listing(shelf.house, start, count))


@api.post("/api/games", status_code=201)
async def new_game(
    shelf: TheShelf, wish: Annotated[NewGame, Body(default_factory=NewGame)]
) -> Response:
    """Start a game, or without `seats` a study."""
    return reply(views.whole(await shelf.start(wish)), 201)


@api.post(UPLOADS, status_code=201)
async def upload(
    shelf: TheShelf,
    request: Request,
    name: str = "",
    game: str | None = None,
    at: Annotated[int | None, Query(alias="moves")] = None,
    like: str | None = None,
) -> Response:
    """Start a study of the record in the request's body. Its format follows from `name`."""
    model = None if like is None else (await shelf.open(like)).game
    kind = model.type if model else shelf.house.game_type(game)
    try:
        content = await request.body()
    except ClientDisconnect:
        raise MoyoError("the upload was broken off") from None
    record, has_more, notices = await in_thread(lambda: read_upload(kind, name, content))
    record.current = record.line(at)[-1]
    sitting = await shelf.start(NewGame(), record, model)
    return reply({"id": sitting.name, "more": has_more, "notices": notices}, 201)


@api.get("/api/games/{name}")
async def game(shelf: TheShelf, name: str) -> Response:
    """A game with its whole tree."""
    return reply(views.whole(await shelf.open(name)))


@api.delete("/api/games/{name}")
async def delete(shelf: TheShelf, name: str) -> Response:
    await shelf.delete(name)
    return reply(None)


@api.get("/api/games/{name}/record")
async def download(shelf: TheShelf, name: str, reviewed: bool = False) -> Response:
    """The game in its usual format, such as SGF."""
    sitting = await shelf.open(name)
    game, record = sitting.game, sitting.game.record
    if reviewed:
        if sitting.review is None:
            raise NotFound("the game has not been reviewed since it was opened")
        record = annotated(sitting.review[0])
    saved_as = f"attachment; filename*=UTF-8''{quote(name)}{game.type.record_suffix}"
    content = game.type.write(record).encode(errors="replace")
    return Response(content, 200, {"Content-Disposition": saved_as}, "application/octet-stream")


def _route(called: Call) -> Callable[..., Awaitable[Response]]:
    async def endpoint(shelf: TheShelf, request: Request, name: str, given: Any) -> Response:
        return reply(await _unless_abandoned(request, called, await shelf.open(name), given))

    can_be_empty = not any(each.is_required() for each in called.arguments.model_fields.values())
    body = Body(default_factory=called.arguments) if can_be_empty else Body()
    endpoint.__annotations__["given"] = Annotated[called.arguments, body]
    endpoint.__doc__ = called.function.__doc__
    return endpoint


async def _unless_abandoned(
    request: Request, called: Call, sitting: Sitting, given: BaseModel
) -> Any:
    """A call ends when its caller hangs up."""

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        work.cancel()

    work, watching = asyncio.create_task(called(sitting, given)), asyncio.create_task(watch())
    await asyncio.wait([work])
    watching.cancel()
    if work.cancelled():  # anyone who is still there to hear this did not cancel it
        raise NotFound("the game has been closed")
    return work.result()


for _name, _called in CALLS.items():
    api.post(f"/api/games/{{name}}/{_name}", name=_name)(_route(_called))


@sockets.websocket("/api/games/{name}/socket")
async def socket(shelf: TheShelf, socket: WebSocket, name: str, lang: str = ENGLISH) -> None:
    await socket.accept()
    try:
        if sum(len(each.viewers) for each in shelf.sittings.values()) >= VIEWERS:
            raise Busy(f"{VIEWERS} pages are open; close one")
        viewer = Viewer(socket, await shelf.open(name), checked_language(lang))
    except MoyoError as error:
        await socket.send_text(as_json({"event": "error", "error": str(error)}))
        await socket.close(_REFUSED + status_of(error))
    else:
        await viewer.attend()


@sockets.websocket("/{elsewhere:path}")
async def no_socket(socket: WebSocket) -> None:
    await socket.close()


@api.get("/api/lab")
def runs(shelf: TheShelf) -> Response:
    """The saved comparisons and matches, the latest first."""
    return reply(Lab(shelf.house).listing())


@api.get("/api/lab/{name}")
def run(shelf: TheShelf, name: str, start: Start = 0) -> Response:
    """A comparison with its failed cases, or a match with its games from `start`."""
    return reply(Lab(shelf.house).view(name, start))


@api.get("/api/lab/{name}/report")
def report(shelf: TheShelf, name: str) -> Response:
    """A match's report, as a page."""
    policy = {"Content-Security-Policy": _REPORT_POLICY}
    return FileResponse(Lab(shelf.house).report(name), headers=policy)


@api.post("/api/lab/{name}/{number}", status_code=201)
async def open_case(shelf: TheShelf, name: str, number: int) -> Response:
    """Start a study of a comparison's case, or of a match's game."""
    record = await in_thread(lambda: Lab(shelf.house).record(name, number))
    return reply({"id": (await shelf.start(NewGame(), record)).name}, 201)
