"""Waiting for another thread or process."""

import time

PATIENCE = 120  # seconds; kernels may have to compile


def eventually(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found
