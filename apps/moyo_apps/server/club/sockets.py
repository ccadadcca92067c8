"""A visitor on a WebSocket: calls come in as JSON, and replies and events go out."""

import asyncio
from collections.abc import Awaitable
from functools import partial
from typing import Any

from pydantic import ValidationError
from starlette.websockets import WebSocket

from moyo.errors import unknown
from moyo.language import speaking
from moyo_apps.server.arguments import Request
from moyo_apps.server.club import limits
from moyo_apps.server.club.calls import CALLS
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.connection import Connection
from moyo_apps.server.club.members import Event, Member
from moyo_apps.server.replies import Busy, as_json, complaint


class SocketVisitor(Connection):
    def __init__(self, club: Club, member: Member, address: str, socket: WebSocket) -> None:
        super().__init__(club, member, address)
        self._socket = socket

    def hear(self, event: Event, text: str) -> None:
        self.send(text)

    async def write(self, text: str) -> None:
        await self._socket.send_text(text)

    async def read(self) -> None:
        with speaking(self.language):
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                self._serve(message.get("text") or "")
                await asyncio.sleep(0)  # however much this visitor has sent, others get a turn

    def _serve(self, text: str) -> None:
        number = None
        try:
            try:
                request = Request.model_validate_json(text)
            except ValidationError:
                self.charge(1)
                raise
            number, called = request.id, CALLS.get(request.call)
            self.charge(called.cost if called else 1)
            if called is None:
                raise unknown("call", request.call, CALLS)
            given = vars(called.arguments.model_validate(request.arguments))
            if called.may_wait:
                self._start(number, partial(called.function, self.club, self, **given))
            else:
                self._reply({"id": number, "reply": called.function(self.club, self, **given)})
                if request.call == "play":  # which the opponent's moves already pace
                    self.allowance.refund()
        except Exception as error:
            self._refuse(number, error)

    def _start(self, number: int, work: partial[Awaitable[Any]]) -> None:
        async def finish() -> None:
            try:
                self._reply({"id": number, "reply": await work()})
            except Exception as error:
                self._refuse(number, error)

        if len(self.tasks) >= limits.WAITING_CALLS:
            raise Busy("you have too many calls in progress")
        self.tasks.add(task := asyncio.create_task(finish()))
        task.add_done_callback(self.tasks.discard)

    def _refuse(self, number: int | None, error: Exception) -> None:
        refusal = {"id": number, "error": complaint(error), "kind": type(error).__name__}
        if self.club.ledger.trouble:
            self.notify(refusal)
        else:
            self._reply(refusal)

    def _reply(self, message: Event) -> None:
        """After the events that the call gave rise to, and so after they are on disk."""
        self.club.ledger.then(partial(self.send, as_json(message)))
