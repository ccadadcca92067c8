"""One WebSocket: calls come in, and replies and events go out."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from moyo.errors import unknown
from moyo.language import speaking
from moyo_apps.server.access import check_workbench
from moyo_apps.server.arguments import Request
from moyo_apps.server.limits import UNREAD_EVENTS, WAITING_CALLS
from moyo_apps.server.replies import Busy, as_json, complaint
from moyo_apps.server.workbench import sitting_views
from moyo_apps.server.workbench.calls import CALLS
from moyo_apps.server.workbench.sitting import Event, Sitting


class Viewer:
    def __init__(self, socket: WebSocket, sitting: Sitting, language: str) -> None:
        self.wants_analysis = False
        self._socket, self._sitting, self._language = socket, sitting, language
        self._unread: asyncio.Queue[str] = asyncio.Queue(UNREAD_EVENTS)
        self._calls: dict[int, asyncio.Task[None]] = {}
        self._gone = asyncio.Event()

    def tell(self, event: Callable[[], Event]) -> None:
        try:
            with speaking(self._language):
                self._unread.put_nowait(as_json(event()))
        except asyncio.QueueFull:
            self.dismiss()

    def dismiss(self) -> None:
        self._gone.set()

    async def attend(self) -> None:
        """Until the viewer leaves. All the work that it asked for ends with it."""
        sitting = self._sitting
        self.tell(lambda: {"event": "game"} | sitting_views.whole(sitting))
        duties = [asyncio.create_task(each) for each in (self._read(), self._write())]
        for duty in duties:
            duty.add_done_callback(lambda _: self.dismiss())
        try:
            with sitting.changing():
                sitting.viewers.add(self)
            await self._gone.wait()
        finally:
            for task in (*duties, *self._calls.values()):
                task.cancel()
            if self in sitting.viewers:
                with sitting.changing():
                    sitting.viewers.remove(self)

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # either says that the socket has closed
            while True:
                await self._socket.send_text(await self._unread.get())

    async def _read(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                request = Request.model_validate_json(message.get("text") or "")
            except ValidationError as error:
                self._send({"event": "error", "error": complaint(error)})
            else:
                self._start(request)

    def _start(self, request: Request) -> None:
        if request.call == "cancel":
            if task := self._calls.get(request.id):
                task.cancel()
        elif request.id in self._calls:
            self._send({"event": "error", "error": f"call {request.id} is still in progress"})
        else:
            self._calls[request.id] = asyncio.create_task(self._answer(request))
            self._calls[request.id].add_done_callback(lambda task: self._end(request.id, task))

    def _end(self, number: int, task: asyncio.Task[None]) -> None:
        del self._calls[number]
        if task.cancelled():
            self._send({"id": number, "error": "cancelled"})
        elif error := task.exception():
            self._send({"id": number, "error": complaint(error)})

    async def _answer(self, request: Request) -> None:
        with speaking(self._language):
            self._send({"id": request.id, "reply": await self._reply(request)})

    async def _reply(self, request: Request) -> Any:
        check_workbench(self._socket)
        if len(self._calls) > WAITING_CALLS:
            raise Busy(f"you already have {WAITING_CALLS} calls in progress")
        if request.call == "live":
            with self._sitting.changing():
                self.wants_analysis = bool(request.arguments.get("on"))
            return None
        if request.call not in CALLS:
            raise unknown("call", request.call, [*CALLS, "live", "cancel"])
        called = CALLS[request.call]
        return await called(self._sitting, called.arguments.model_validate(request.arguments))

    def _send(self, message: Event) -> None:
        self.tell(lambda: message)
