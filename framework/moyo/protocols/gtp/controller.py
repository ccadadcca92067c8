"""Sending commands to an outside engine, with a limit on every wait. Knows no game."""

import contextlib
import os
import re
import select
import threading
import time
from collections.abc import Callable
from typing import Self

from moyo.errors import EngineError, MoyoError
from moyo.protocols.gtp.links import open_link

TIMEOUT = 120.0  # seconds for one command; an engine may take most of it to load a network
LONGEST_REPLY = 4 * 2**20  # bytes

_QUIT_SECONDS = 1.0
_WATCH_SECONDS = 0.1  # how often to look for a dead engine whose children keep its pipes open
_OPENING = re.compile(rb"^[=?](?![=?])", re.MULTILINE)  # and not a banner's ======


class EngineDied(EngineError):
    """The engine could not be started, or it ended."""

    died = True


class EngineHung(EngineError):
    """The engine did not answer in time, and has been ended."""

    hung = True


class EngineRefused(EngineError):
    """The engine answered with a failure, whose text is `reason`. It is still running."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


class MoveRejected(EngineRefused):
    """The engine would not accept a move of the game."""


class EngineConfused(EngineError):
    """The engine's answer makes no sense."""


class Controller:
    """An engine, started by `COMMAND` or reached at `tcp://HOST:PORT`. Threads take turns at it."""

    def __init__(
        self,
        command: str,
        timeout: float = TIMEOUT,
        on_start: "Callable[[Controller], None] | None" = None,
    ) -> None:
        """`on_start` is called before the handshake, so that another thread can end that too."""
        self.command, self.timeout = command, timeout
        self.running = True
        self._unread = bytearray()
        self._lock = threading.RLock()
        try:
            self._link = open_link(command, timeout)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise EngineDied(f"cannot start the engine {command!r}: {reason}") from error
        self.pid = self._link.pid  # None over TCP
        try:
            if on_start:
                on_start(self)
            self.name = self.offer("name") or command
            self.version = self.offer("version") or ""
            self.commands = frozenset((self.offer("list_commands") or "").split())
        except BaseException:
            self.kill()
            raise

    def send(self, request: str, timeout: float | None = None) -> str:
        """The text of the reply."""
        if not request.isprintable() or not request.partition("#")[0].strip():
            raise MoyoError(f"{request[:40]!r} is not one GTP command")
        with self._lock:
            if not self.running:
                raise EngineDied(f"the engine {self.command!r} is no longer running")
            try:
                reply = self._exchange(request, self.timeout if timeout is None else timeout)
            except BaseException:  # Ctrl-C too: a late reply would be taken for the next one's
                self.kill()
                raise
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

    def describe(self, problem: str) -> str:
        return f"the engine {self.command!r} {problem}"

    def close(self) -> None:
        """Ask the engine to quit, unless it is busy, and then end all that is left of it."""
        try:
            if self.running and self._lock.acquire(blocking=False):
                with contextlib.suppress(EngineError), contextlib.ExitStack() as held:
                    held.callback(self._lock.release)
                    self._link.note_descendants()
                    self.send("quit", _QUIT_SECONDS)
                    self._link.await_exit(_QUIT_SECONDS)
        finally:
            self.kill()

    def kill(self) -> None:
        """End the engine now. A command that another thread is waiting on fails."""
        self.running = False
        self._link.cut()
        with self._lock:
            self._link.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _exchange(self, request: str, timeout: float) -> bytes:
        link, deadline = self._link, time.monotonic() + timeout
        unsent, ended = request.encode() + b"\n", False
        readable = select.poll()
        readable.register(link.incoming, select.POLLIN)
        while True:
            try:
                if unsent:
                    unsent = unsent[os.write(link.outgoing, unsent) :]
            except BlockingIOError:
                pass
            except OSError:
                raise self._death(request) from None
            left = deadline - time.monotonic()
            if readable.poll(1000 * max(min(left, _WATCH_SECONDS), 0)):
                self._read(request)
                if not unsent and (reply := self._take_reply()):
                    return reply
            elif ended:
                raise self._death(request)
            else:  # look once more, for what it wrote as it went
                ended = link.has_ended() or not self.running
            if left <= 0:
                raise EngineHung(
                    self._last_word(f"hung: no answer to {request!r} in {timeout:g} s")
                )

    def _read(self, request: str) -> None:
        try:
            chunk = os.read(self._link.incoming, 2**16)
        except BlockingIOError:
            return
        except OSError:
            chunk = b""
        if not chunk:
            raise self._death(request)
        self._unread += chunk.replace(b"\r", b"")
        if len(self._unread) > LONGEST_REPLY:
            problem = f"answered {request!r} with more than {LONGEST_REPLY // 2**20} MB"
            raise EngineConfused(self._last_word(problem))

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

    def _death(self, request: str) -> EngineDied:
        return EngineDied(self._last_word(f"died during {request!r} ({self._link.ending()})"))

    def _last_word(self, problem: str) -> str:
        """End the engine, and say what went wrong, with the last of its stderr."""
        self._link.cut()
        said = self._link.last_words()
        return self.describe(problem + (f"; its stderr ends:\n{said}" if said else ""))
