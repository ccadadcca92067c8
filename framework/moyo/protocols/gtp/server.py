"""The engine's end of a connection: read a request, answer it, and listen while thinking."""

import logging
import threading
from concurrent.futures import Future
from typing import BinaryIO

from moyo.blackboard.pool import DaemonPool
from moyo.errors import MoyoError
from moyo.protocols.gtp import wire
from moyo.protocols.gtp.session import Session
from moyo.protocols.gtp.wire import Refusal, Request, Stream
from moyo.protocols.streams import LONGEST_LINE, read_lines, silenced_afterwards

log = logging.getLogger("moyo")


class Server:
    def __init__(self, session: Session, source: BinaryIO, sink: BinaryIO) -> None:
        self._session, self._sink = session, sink
        self._lines = read_lines(source)
        self._listener = DaemonPool()
        self._ahead: Future[Request | None] | None = None
        self._stop = threading.Event()  # of the latest search
        self._hung_up = False
        self._is_analysing = False  # until any line comes, even an empty one
        session.on_search = self._listen

    def run(self) -> None:
        """Serve until `quit`, or until the controller goes away."""
        self._session.preparation.start()
        while not (self._session.has_quit or self._hung_up) and (request := self._next()):
            self._answer(request)
            if self._session.wants_to_ponder:
                self._ponder()
        self._listener.shutdown()

    def _answer(self, request: Request) -> None:
        try:
            if request.too_long:
                raise MoyoError(f"the line is longer than {LONGEST_LINE:,} bytes")
            answer = self._session.answer(request.name, request.words)
        except Exception as error:
            self._write(wire.reply(request.number, _failure(error), failed=True))
        else:
            if isinstance(answer, Stream):
                self._stream(request, answer)
            else:
                self._write(wire.reply(request.number, answer))

    def _stream(self, request: Request, stream: Stream) -> None:
        self._write(wire.opening(request.number))
        self._is_analysing = stream.until_input
        self._listen(stop := threading.Event(), stream.until_input)
        with silenced_afterwards(self._write) as write:
            try:
                stream.run(lambda line: write(line + "\n"), stop)
            except Exception as error:  # too late for a failure reply
                _note(f"{request.name} failed: {_failure(error)}")
            if stream.until_input and not self._hung_up:
                stop.wait()
            self._is_analysing = False
        self._write("\n")

    def _ponder(self) -> None:
        self._listen(stop := threading.Event(), until_input=True)
        try:
            self._session.ponder(stop)
        except Exception as error:
            _note(f"pondering failed: {_failure(error)}")

    def _listen(self, stop: threading.Event, until_input: bool = False) -> None:
        """Read ahead on another thread. Other commands are spared the cost of that hand-over."""
        self._stop = stop
        self._ahead = self._ahead or self._listener.submit(self._read)
        if until_input:
            self._ahead.add_done_callback(lambda _: stop.set())

    def _next(self) -> Request | None:
        ahead, self._ahead = self._ahead, None
        return ahead.result() if ahead else self._read()

    def _read(self) -> Request | None:
        for line, cut_short in self._lines:
            if request := wire.parse(line, cut_short):
                return request
            if self._is_analysing or line.strip() == wire.INTERRUPT:
                self._stop.set()
        return None

    def _write(self, text: str) -> None:
        try:
            self._sink.write(text.encode(errors="replace"))
            self._sink.flush()
        except OSError:
            self._hung_up = True
            self._stop.set()


def _failure(error: Exception) -> str:
    if isinstance(error, Refusal):
        if error.detail:
            _note(str(error))
        return error.text
    if isinstance(error, MoyoError):
        return " ".join(str(error).split())
    log.error("a command failed", exc_info=error)
    return f"internal error: {type(error).__name__}: {error}"


def _note(text: str) -> None:
    # Lizzie reads stderr too, and takes a line with this arrow for a variation.
    log.warning("%s", " ".join(text.split()).replace(" -> ", " to "))
