"""When Python collects garbage. Left alone, it stops a full server for half a second at a time,
several times a minute."""

import asyncio
import gc
import sys
import time

_YOUNG_SECONDS = 0.1  # often enough that each look at the new objects is brief
# Looks at all the objects get this share of the time, or the greater one if they have multiplied.
_STEADY_SHARE, _GROWING_SHARE = 1 / 5000, 1 / 500
_GROWTH = 1.5
_FIRST_GUESS = 0.1  # seconds that such a look takes
_NEVER = 2**30

_stopped = 0.0


def running_time() -> float:
    """A clock that stands still during a full collection, when no move can be read."""
    return time.monotonic() - _stopped


async def collect_garbage() -> None:
    """For ever."""
    global _stopped
    usual = gc.get_threshold()
    gc.set_threshold(*usual[:2], _NEVER)
    pause, blocks, ended = _FIRST_GUESS, sys.getallocatedblocks(), time.monotonic()
    try:
        while True:
            await asyncio.sleep(_YOUNG_SECONDS)
            began = time.monotonic()
            share = _GROWING_SHARE if sys.getallocatedblocks() > _GROWTH * blocks else _STEADY_SHARE
            if pause > share * (began - ended):
                gc.collect(1)
            else:
                gc.collect()
                ended, blocks = time.monotonic(), sys.getallocatedblocks()
                pause = ended - began
                _stopped += pause
    finally:
        gc.set_threshold(*usual)
