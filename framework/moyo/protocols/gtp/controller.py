"""Sending GTP commands to an outside engine. Knows no game."""

import re

from moyo.errors import MoyoError
from moyo.protocols.conversation import QUIT_SECONDS, Conversation, EngineRefused

_OPENING = re.compile(rb"^[=?](?![=?])", re.MULTILINE)  # and not a banner's ======


class Controller(Conversation):
    def send(self, request: str, timeout: float | None = None) -> str:
        """The text of the reply."""
        if not request.isprintable() or not request.partition("#")[0].strip():
            raise MoyoError(f"{request[:40]!r} is not one GTP command")
        reply = self._converse(request, self._take_reply, timeout)
        text = reply[1:].decode(errors="replace").strip()
        if reply.startswith(b"?"):
            raise EngineRefused(self.describe(f"refused {request!r}: {text[:200]}"), text)
        return text

    def offer(self, request: str, timeout: float | None = None) -> str | None:
        """As `send`, for a command that the engine may refuse: then None."""
        try:
            return self.send(request, timeout)
        except EngineRefused:
            return None

    def _greet(self) -> None:
        self.name = self.offer("name") or self.command
        self.version = self.offer("version") or ""
        self.commands = frozenset((self.offer("list_commands") or "").split())

    def _take_leave(self) -> None:
        self.send("quit", QUIT_SECONDS)

    def _take_reply(self) -> bytes | None:
        unread = self._unread
        opening = _OPENING.search(unread)
        if not opening:  # whole lines of junk are dropped
            del unread[: unread.rfind(b"\n") + 1]
            return None
        if (end := unread.find(b"\n\n", opening.start())) < 0:
            return None
        reply, self._unread = bytes(unread[opening.start() : end]), unread[end + 2 :]
        return reply
