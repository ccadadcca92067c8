"""The most memory that a worker has held, with the outside engines that it started."""

import re
from contextlib import suppress
from pathlib import Path

import psutil


class Gauge:
    """Counts from when it is made. Without Linux's high-water marks, it sees only what is left."""

    def __init__(self) -> None:
        self._process = psutil.Process()
        with suppress(OSError):
            Path("/proc/self/clear_refs").write_text("5")  # sets the mark back to the present
        self._start = _high_water(self._process)

    def peak(self) -> int:
        """In bytes."""
        family = [self._process, *self._process.children(recursive=True)]
        return max(sum(map(_high_water, family)) - self._start, 0)


def _high_water(process: psutil.Process) -> int:
    with suppress(OSError):
        if mark := re.search(rb"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_bytes()):
            return int(mark[1]) * 1024
    with suppress(psutil.Error):
        return int(process.memory_info().rss)
    return 0
