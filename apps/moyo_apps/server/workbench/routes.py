"""The workbench's addresses, which are the owner's. See docs/protocols/workbench.md."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Request, Response, WebSocket
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.requests import ClientDisconnect, HTTPConnection

from moyo.errors import BadRecord, MoyoError, unknown
from moyo.language import (
    ENGLISH,
    checked_language,
)
from moyo.review import annotated
from moyo_apps.server.access import check_workbench
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.guard import UPLOADS
from moyo_apps.server.house import NewGame
from moyo_apps.server.limits import VIEWERS
from moyo_apps.server.replies import (
    Busy,
    NotFound,
    attachment,
    close_refusing,
    reply,
)
from moyo_apps.server.uploads import contents, game_of, is_collection, read_upload
from moyo_apps.server.workbench import cases, inspection, moves, reviews, sitting_views, study  # noqa: F401 (their calls)
from moyo_apps.server.workbench.calls import CALLS, Call
from moyo_apps.server.workbench.lab import Lab
from moyo_apps.server.workbench.saved import listing
from moyo_apps.server.workbench.shelf import Shelf
from moyo_apps.server.workbench.sitting import Sitting
from moyo_apps.server.workbench.viewer import Viewer

_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


async def _shelf(connection: HTTPConnection) -> Shelf:
    shelf: Shelf = connection.app.state.shelf
    return shelf


TheShelf = Annotated[Shelf, Depends(_shelf)]
Start = Annotated[int, Query(ge=0)]

api = APIRouter()
sockets = APIRouter()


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
    return reply(sitting_views.whole(await shelf.start(wish)), 201)


@api.post(UPLOADS, status_code=201)
async def upload(
    shelf: TheShelf,
    request: Request,
    name: str = "",
    game: str | None = None,
    at: Annotated[int | None, Query(alias="moves")] = None,
    like: str | None = None,
    number: Annotated[int, Query(ge=1, lt=2**31)] = 1,
    choose: bool = False,
) -> Response:
    """Start a study of a record in the request's body. To `choose`, list a collection instead."""
    model = None if like is None else (await shelf.open(like)).game
    house, named = shelf.house, model.type.name if model else game
    try:
        content = await request.body()
    except ClientDisconnect:
        raise MoyoError("the upload was broken off") from None
    kind = await in_thread(
        lambda: house.game_type(named) if named else game_of(house, name, content)
    )
    try:
        read = await in_thread(lambda: read_upload(kind, name, content, number))
    except BadRecord:
        if not (choose and await in_thread(lambda: is_collection(kind, name, content))):
            raise
        read = None
    if read is None or (choose and read.has_more):
        return reply(await in_thread(lambda: contents(kind, name, content)))
    record, has_more, notices = read
    puzzle = None if like or at is not None else kind.puzzle(record)
    record.current = puzzle.prelude if puzzle else record.line(at)[-1]
    sitting = await shelf.start(NewGame(), record, model)
    return reply({"id": sitting.name, "more": has_more, "notices": notices}, 201)


@api.get("/api/games/{name}")
async def game(shelf: TheShelf, name: str) -> Response:
    """A game with its whole tree."""
    return reply(sitting_views.whole(await shelf.open(name)))


@api.delete("/api/games/{name}")
async def delete(shelf: TheShelf, name: str) -> Response:
    await shelf.delete(name)
    return reply(None)


@api.get("/api/games/{name}/record")
async def download(
    shelf: TheShelf, name: str, reviewed: bool = False, suffix: str | None = None
) -> Response:
    """The game in the format with this suffix, or in its usual one."""
    sitting = await shelf.open(name)
    game, record = sitting.game, sitting.game.record
    if reviewed:
        if sitting.review is None:
            raise NotFound("the game has not been reviewed since it was opened")
        record = annotated(sitting.review[0])
    writers, suffix = game.type.writers(), suffix or game.type.record_suffix
    if suffix not in writers:
        raise unknown("format", suffix[:20], writers)
    return attachment(name + suffix, writers[suffix](record))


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
        check_workbench(socket)
        if sum(len(each.viewers) for each in shelf.sittings.values()) >= VIEWERS:
            raise Busy(f"{VIEWERS} pages are open; close one")
        viewer = Viewer(socket, await shelf.open(name), checked_language(lang))
    except MoyoError as error:
        await close_refusing(socket, error)
    else:
        await viewer.attend()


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
