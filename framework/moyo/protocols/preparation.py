"""Compiling and loading in the background, so that an engine answers while it gets ready."""

import logging
import math
import threading
import time

from moyo.games.base import Edit
from moyo.play.game import Game

_PATIENCE = 0.02  # seconds between looks at the stop signal
_THREAD = "moyo-prepare"


class Preparation:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._done = threading.Event()
        self._done.set()

    @property
    def is_running(self) -> bool:
        return not self._done.is_set()

    def start(self) -> None:
        self.wait()
        self._done.clear()
        threading.Thread(target=self._run, name=_THREAD, daemon=True).start()

    def wait(self, stop: threading.Event | None = None, deadline: float = math.inf) -> bool:
        """False if the signal to stop came first, or the deadline by `time.monotonic`."""
        while not self._done.wait(_PATIENCE):
            if (stop and stop.is_set()) or time.monotonic() > deadline:
                return False
        return True

    def _run(self) -> None:
        try:
            # Kernels compile one at a time, so the few that `play` needs must go first.
            self._game.type.rehearsal()[0].after(Edit(()))
            self._game.engine.prepare()
        except Exception as error:  # the first command that needs the module fails with it too
            logging.getLogger("moyo").warning("%s", error)
        finally:
            self._done.set()


def any_is_running() -> bool:
    return any(thread.name == _THREAD for thread in threading.enumerate())
