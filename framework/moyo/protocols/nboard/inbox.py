"""The controller's commands, read ahead so that a `ping` can stop the search that it follows."""

import logging
import queue
import threading
from collections.abc import Iterator
from typing import BinaryIO

from moyo.protocols.streams import LONGEST_LINE, read_lines

_MOST_WAITING = 1000  # commands
_LAST_THOUGHT = 2.0  # seconds that a search gets after `quit`, so that a piped script has answers


class Inbox:
    def __init__(self, source: BinaryIO) -> None:
        self._waiting: queue.Queue[str | None] = queue.Queue(_MOST_WAITING)
        self._lock = threading.Lock()
        self._pings = 0  # read, and not yet reached
        self._has_ended = False
        self._stop = threading.Event()
        threading.Thread(target=self._read, args=(source,), daemon=True).start()

    def __iter__(self) -> Iterator[str]:
        """Until `quit`, or the end of the input."""
        while (line := self._waiting.get()) is not None:
            with self._lock:
                self._pings -= _command(line) == "ping"
            yield line

    def stop_signal(self) -> threading.Event:
        """For a search that begins now."""
        with self._lock:
            self._stop = threading.Event()
            self._signal()
            return self._stop

    def _read(self, source: BinaryIO) -> None:
        try:
            for line, cut_short in read_lines(source):
                if cut_short:
                    logging.getLogger("moyo").warning("a line is over %d bytes", LONGEST_LINE)
                elif _command(line) == "quit":
                    break
                else:
                    self._note(pings=_command(line) == "ping")
                    self._waiting.put(line)
        finally:
            self._note(has_ended=True)
            self._waiting.put(None)

    def _note(self, pings: int = 0, has_ended: bool = False) -> None:
        with self._lock:
            self._pings += pings
            self._has_ended = has_ended
            self._signal()

    def _signal(self) -> None:
        if self._pings:
            self._stop.set()
        elif self._has_ended:
            timer = threading.Timer(_LAST_THOUGHT, self._stop.set)
            timer.daemon = True
            timer.start()


def _command(line: str) -> str:
    return "".join(line.lower().split()[:1])
