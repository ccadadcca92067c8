"""A real Dask scheduler and workers, all on the loopback interface."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
PATIENCE = 60  # seconds


@contextmanager
def dask_cluster(folder, workers):
    """Gives the scheduler's address, and the process of each worker."""
    distributed, card = pytest.importorskip("distributed"), folder / "scheduler.json"
    with ExitStack() as stack:

        def start(role, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *arguments]
            process = subprocess.Popen(command, cwd=folder / "..", stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0", "--scheduler-file", card)
        deadline = time.monotonic() + PATIENCE
        while not (card.exists() and card.read_text().strip().endswith("}")):
            assert time.monotonic() < deadline, "the scheduler did not start"
            time.sleep(0.05)
        address = json.loads(card.read_text())["address"]
        started = [
            start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(workers)
        ]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=PATIENCE)
        yield address, started
