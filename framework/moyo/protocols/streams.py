"""An engine's standard input and output, whatever protocol it speaks on them."""

import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, NamedTuple, TypeVar

T = TypeVar("T")

LONGEST_LINE = 2**16  # bytes; a whole game in one `gogui-play_sequence` takes about 2,000
_MOST_WAITING = 1000  # lines


def claim_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep stdin and stdout for the protocol. Whatever else prints, in C too, goes to stderr."""
    sys.stdout.flush()
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return source, sink


def read_lines(source: BinaryIO) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it was cut short at the limit."""
    while line := source.readline(LONGEST_LINE):
        rest, cut_short = line, False
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest, cut_short = source.readline(LONGEST_LINE), True
        yield line.decode(errors="surrogateescape"), cut_short


class Arrival(NamedTuple):
    line: str
    cut_short: bool
    at: float  # by `time.monotonic`


def arrivals(source: BinaryIO) -> Iterator[Arrival]:
    """Starts to read at once, on a thread, so that it is known how long each line has waited."""
    waiting: queue.Queue[Arrival | None] = queue.Queue(_MOST_WAITING)

    def read() -> None:
        with suppress(OSError, ValueError):
            for line, cut_short in read_lines(source):
                waiting.put(Arrival(line, cut_short, time.monotonic()))
        waiting.put(None)

    threading.Thread(target=read, name="moyo-arrivals", daemon=True).start()
    return iter(waiting.get, None)


@contextmanager
def silenced_afterwards(say: Callable[[T], None]) -> Iterator[Callable[[T], None]]:
    """For a search's reports, since one that was given up for hung may still make them."""
    speaking, is_open = threading.Lock(), True

    def guarded(report: T) -> None:
        with speaking:
            if is_open:
                say(report)

    try:
        yield guarded
    finally:
        with speaking:
            is_open = False
