"""When Python collects garbage. Left alone, it stops a full server for half a second at a time,
several times a minute."""

import asyncio
import gc
import time

_YOUNG_SECONDS = 0.1  # often enough that each look at the new objects is brief
_FULL_SHARE = 1 / 500  # of the time, at most, for looking at all of them
_NEVER = 2**30


async def collect_garbage() -> None:
    """For ever."""
    usual = gc.get_threshold()
    gc.set_threshold(*usual[:2], _NEVER)
    due = 0.0
    try:
        while True:
            await asyncio.sleep(_YOUNG_SECONDS)
            if time.monotonic() < due:
                gc.collect(1)
            else:
                began = time.thread_time()
                gc.collect()
                due = time.monotonic() + (time.thread_time() - began) / _FULL_SHARE
    finally:
        gc.set_threshold(*usual)
