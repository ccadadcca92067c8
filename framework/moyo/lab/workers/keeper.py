"""Stands between a worker and its supervisor, and outlives either to end all that the worker began.

The worker cannot do this itself: it may have crashed, or be stuck where no thread of it can run.
"""

import ctypes
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil

_POLL_SECONDS = 0.1
_SET_CHILD_SUBREAPER = 36  # from Linux's prctl.h
SIGNALLED = 128  # an exit code above this names a signal, as in a shell


def main(supervisor: int, *descriptors: int) -> int:
    if sys.platform == "linux":  # the engines of a crashed worker become our children, not init's
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    dismissed: list[int] = []
    signal.signal(signal.SIGTERM, lambda number, _: dismissed.append(number))
    command = [
        sys.executable,
        "-P",
        "-c",
        f"import {__package__}.process as p; p.serve{descriptors}",
    ]
    worker = subprocess.Popen(command, pass_fds=descriptors)
    for descriptor in descriptors:
        os.close(descriptor)
    while worker.poll() is None and os.getppid() == supervisor and not dismissed:
        time.sleep(_POLL_SECONDS)
    code = worker.returncode if worker.returncode is not None else -signal.SIGTERM
    while descendants := psutil.Process().children(recursive=True):
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()
        with suppress(ChildProcessError):
            os.wait()
    return code if code >= 0 else SIGNALLED - code


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
