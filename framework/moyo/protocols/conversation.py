"""Talking to an outside engine, with a limit on every wait. Knows no game and no protocol."""

import contextlib
import math
import os
import select
import threading
import time
from abc import abstractmethod
from collections.abc import Callable
from typing import NamedTuple, Self, TypeVar

from moyo.closing import Closing
from moyo.errors import EngineError
from moyo.protocols.links import open_link

T = TypeVar("T")

TIMEOUT = 120.0  # seconds for one command; an engine may take most of it to load a network
GRACE = 2.0  # seconds after the flag, in which a late move loses on time and is not called a hang
LONGEST_REPLY = 4 * 2**20  # bytes
QUIT_SECONDS = 1.0

_WATCH_SECONDS = 0.1  # how often to look for a dead engine whose children keep its pipes open


class Nudge(NamedTuple):
    """A line to send if the reply has not come in so many seconds."""

    seconds: float
    line: str


_NO_NUDGE = Nudge(math.inf, "")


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


class Conversation(Closing):
    """An engine, started by `COMMAND` or reached at `tcp://HOST:PORT`. Threads take turns at it."""

    def __init__(
        self, command: str, timeout: float = TIMEOUT, on_start: Callable[[Self], None] | None = None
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
            self._greet()
        except BaseException:
            self.kill()
            raise

    @abstractmethod
    def _greet(self) -> None:
        """The protocol's handshake."""

    @abstractmethod
    def _take_leave(self) -> None:
        """Ask the engine to quit, within QUIT_SECONDS."""

    def tell(self, *lines: str, timeout: float | None = None) -> None:
        """Send lines that have no reply."""
        if lines:
            self._converse("\n".join(lines), lambda: True, timeout)

    def ask(
        self,
        request: str,
        hear: Callable[[str], T | None],
        timeout: float | None = None,
        nudge: Nudge = _NO_NUDGE,
    ) -> T:
        """Send a line, unless it is empty. The reply is the first thing that `hear` makes of one.

        If `hear` raises, the engine is ended.
        """

        def take_lines() -> T | None:
            while (end := self._unread.find(b"\n")) >= 0:
                line = self._unread[:end].decode(errors="replace").strip()
                del self._unread[: end + 1]
                if (reply := hear(line)) is not None:
                    return reply
            return None

        return self._converse(request, take_lines, timeout, nudge)

    def describe(self, problem: str) -> str:
        return f"the engine {self.command!r} {problem}"

    def close(self) -> None:
        """Ask the engine to quit, unless it is busy, and then end all that is left of it."""
        try:
            if self.running and self._lock.acquire(blocking=False):
                with contextlib.suppress(EngineError), contextlib.ExitStack() as held:
                    held.callback(self._lock.release)
                    self._link.note_descendants()
                    self._take_leave()
                    self._link.await_exit(QUIT_SECONDS)
        finally:
            self.kill()

    def kill(self) -> None:
        """End the engine now. A command that another thread is waiting on fails."""
        self.running = False
        self._link.cut()
        with self._lock:
            self._link.release()

    def _converse(
        self,
        request: str,
        take: Callable[[], T | None],
        timeout: float | None,
        nudge: Nudge = _NO_NUDGE,
    ) -> T:
        """`take` cuts the reply from what is unread, once all of it is there."""
        with self._lock:
            if not self.running:
                raise EngineDied(f"the engine {self.command!r} is no longer running")
            try:
                timeout = self.timeout if timeout is None else timeout
                return self._exchange(request, take, timeout, nudge)
            except BaseException:  # Ctrl-C too: a late reply would be taken for the next one's
                self.kill()
                raise

    def _exchange(
        self, request: str, take: Callable[[], T | None], timeout: float, nudge: Nudge
    ) -> T:
        link, deadline = self._link, time.monotonic() + timeout
        due = time.monotonic() + nudge.seconds
        unsent, ended = (request + "\n").encode() if request else b"", False
        request = request.rpartition("\n")[2] or "its greeting"
        readable = select.poll()
        readable.register(link.incoming, select.POLLIN)
        while True:
            if time.monotonic() >= due:
                unsent, due = unsent + f"{nudge.line}\n".encode(), math.inf
            try:
                if unsent:
                    unsent = unsent[os.write(link.outgoing, unsent) :]
            except BlockingIOError:
                pass
            except OSError:
                raise self._death(request) from None
            if not unsent and (reply := take()) is not None:
                return reply
            if (left := deadline - time.monotonic()) <= 0:
                raise EngineHung(
                    self._last_word(f"hung: no answer to {request!r} in {timeout:g} s")
                )
            if readable.poll(1000 * min(left, _WATCH_SECONDS, max(due - time.monotonic(), 0))):
                self._read(request)
            elif ended:
                raise self._death(request)
            else:  # look once more, for what it wrote as it went
                ended = link.has_ended() or not self.running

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

    def _death(self, request: str) -> EngineDied:
        return EngineDied(self._last_word(f"died during {request!r} ({self._link.ending()})"))

    def _last_word(self, problem: str) -> str:
        """End the engine, and say what went wrong, with the last of its stderr."""
        self._link.cut()
        said = self._link.last_words()
        return self.describe(problem + (f"; its stderr ends:\n{said}" if said else ""))
