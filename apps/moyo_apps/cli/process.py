"""For every command: signals, garbage, and streams that are closed, full or not UTF-8."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_STOPS = (signal.SIGINT, signal.SIGTERM)
_SIGNALLED = 128  # added to the signal's number, it is the exit code, as in a shell
_PAUSE = 0.05  # seconds, before a signal that was lost is sent again
_GRACE = 3.0  # seconds, for a command to close its files and end its engines
_YOUNG_OBJECTS = 20_000  # between collections; Python's own few hundred suit smaller programs


def spare_the_collector() -> None:
    """Imports and records make many objects that last, and at the exit none needs a look."""
    gc.set_threshold(_YOUNG_OBJECTS)
    atexit.register(gc.freeze)


@contextmanager
def interruptible() -> Iterator[None]:
    """Either signal unwinds the command, and then ends the process without a word.

    Python is not taken down in the usual way, since a compiler on another thread would crash.
    """
    heard: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        heard.append(number)
        sys.unraisablehook = try_again
        raise KeyboardInterrupt

    def try_again(lost: "sys.UnraisableHookArgs") -> None:
        """A finaliser cannot raise, and nor can the compiler's callbacks."""
        if lost.exc_type is KeyboardInterrupt:
            threading.Timer(_PAUSE, os.kill, (os.getpid(), heard[0])).start()

    def restore() -> None:
        undo.close()

    with ExitStack() as undo:
        os.register_at_fork(after_in_child=restore)  # a plugin's child has signals of its own
        listening, ringing = os.pipe()
        os.set_blocking(ringing, False)
        undo.callback(os.close, ringing)
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(ringing))
        threading.Thread(target=_enforce, args=(listening,), daemon=True).start()
        for number in _STOPS:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as it is in a background job
                undo.callback(signal.signal, number, signal.signal(number, unwind))
        try:
            yield
        finally:
            if heard:
                with suppress(OSError):
                    sys.stdout.flush()
                os._exit(_SIGNALLED + heard[0])


def _enforce(listening: int) -> None:
    """A long kernel runs no handler, and a library may swallow the exception."""
    with os.fdopen(listening, "rb", buffering=0) as signals:
        while number := signals.read(1):
            if number[0] in _STOPS:
                time.sleep(_GRACE)
                os._exit(_SIGNALLED + number[0])


@contextmanager
def standard_streams() -> Iterator[None]:
    """A letter that the locale lacks becomes `?`. Output that cannot be written raises here."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (stream := getattr(sys, name)) is None:  # or the next file opened would take its place
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper) and name != "stderr":
            stream.reconfigure(errors="replace")
    results = sys.stdout
    try:
        yield
    finally:
        try:
            results.flush()
        except OSError:
            with suppress(OSError):
                results.close()  # or Python would try again as it exits, and complain
            raise
