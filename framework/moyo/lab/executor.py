"""Jobs on a `concurrent.futures` executor: this machine's cores, or a Dask cluster.

Either way a job runs in a supervised process of its own, so a crash or a hang costs only that job.
A `Lineup` anywhere in a job arrives with its plugins and files. Inside a job, `kept` holds an
engine for later jobs, `discard` drops it, and `allow` renews the time limit.
"""

import importlib.util
import logging
import math
import os
import pickle
import sys
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from moyo.closing import Closing
from moyo.errors import MoyoError
from moyo.lab.workers.process import Failure, allow, discard, kept
from moyo.lab.workers.shipping import Packer
from moyo.lab.workers.supervisor import Crew, dismiss, supervise
from moyo.play.engine import usable_cores

__all__ = ["Failure", "Workers", "allow", "discard", "kept", "usable_cores"]

J = TypeVar("J")
R = TypeVar("R")

MOST_WORKERS = 1024
_JOBS_PER_WORKER = 2  # in flight: one running and one waiting, so that no worker stands idle
_CLUSTER_PATIENCE = 120.0  # seconds; a cluster's processes cannot see that the client was killed
_RECOUNT_SECONDS = 10.0  # clusters grow and shrink


class Workers(Closing):
    """Use it in a `with` block, whose end stops every process that it started.

    By default there are as many workers as fit the cores, given the `threads` that a job uses.
    """

    def __init__(
        self,
        count: int | None = None,
        cluster: str | None = None,
        threads: int = 1,
        patience: float = _CLUSTER_PATIENCE,
    ) -> None:
        if count is not None and not 1 <= count <= MOST_WORKERS:
            raise MoyoError(f"workers must be from 1 to {MOST_WORKERS}, not {count}")
        name = os.urandom(8).hex()
        self._limit, self._cluster, self._counted = count, None, time.monotonic()
        self._is_closed = False
        self._executor: Executor
        if cluster:
            if importlib.util.find_spec("distributed") is None:
                raise MoyoError("a cluster needs Dask: pip install distributed")
            from moyo.lab.workers.cluster import Cluster

            self._crew = Crew(name, (), patience)
            self._cluster = Cluster(cluster, self._crew)
            self._executor, self._packer = self._cluster.executor, Packer(self._cluster.ship)
            self.count = count or self._cluster.threads()
        else:
            self._crew = Crew(name, tuple(folder or os.curdir for folder in sys.path), None)
            self.count = count or max(usable_cores() // threads, 1)
            self._executor = ThreadPoolExecutor(self.count, "moyo-lab")
            self._packer = Packer(lambda parcel: None)

    def run(
        self,
        function: Callable[[J], R],
        jobs: Iterable[J],
        time_limit: float = math.inf,
        retries: int = 1,
    ) -> Generator[tuple[J, R | Failure], None, None]:
        """Each job with its outcome, as they finish. Jobs are drawn only as there is room.

        Time spent compiling does not count towards the limit, and a job can renew it with `allow`.
        One whose process was killed from outside is tried again, up to `retries` times.
        """
        waiting, end = iter(jobs), object()
        flying: dict[Future[bytes], tuple[Any, int]] = {}

        def submit(job: Any, tries: int) -> None:
            flying[self.submit(function, job, time_limit)] = job, tries

        try:
            while True:
                while len(flying) < self._room() and (fresh := next(waiting, end)) is not end:
                    submit(fresh, 0)
                if not flying:
                    return
                done = wait(flying, return_when=FIRST_COMPLETED).done
                for future in [future for future in flying if future in done]:
                    (job, tries), outcome = flying.pop(future), self.outcome(future)
                    was_killed = isinstance(outcome, Failure) and outcome.kind == "killed"
                    if was_killed and tries < retries and not self._is_closed:
                        logging.getLogger("moyo").warning("%s; trying again", outcome.message)
                        submit(job, tries + 1)
                    else:
                        yield job, outcome
        finally:
            for future in flying:
                future.cancel()

    def call(self, function: Callable[[J], R], job: J, time_limit: float = math.inf) -> R | Failure:
        """One job alone. Warm up this way: one worker compiles, and the rest load its kernels."""
        [(_, outcome)] = self.run(function, [job], time_limit)
        return outcome

    def submit(self, function: Callable[[J], Any], job: J, time_limit: float) -> Future[bytes]:
        """Start one job without waiting for it. `outcome` reads the finished future."""
        packed = self._packer.pack((function, job))
        return self._executor.submit(supervise, self._crew, packed, time_limit)

    def outcome(self, future: Future[bytes]) -> Any:
        try:
            packed = future.result()
        except Exception as error:
            if type(error).__name__ == "KilledWorker":  # Dask has tried other workers already
                return Failure("killed", "the cluster lost each worker that ran this job")
            reason = str(error) or "the scheduler has gone"  # Dask cancels without a word
            raise MoyoError(f"cannot run jobs: {reason}") from error
        return pickle.loads(packed)

    def recount(self) -> int:
        """How many workers there are now."""
        if self._cluster and not self._limit:
            self.count, self._counted = max(self._cluster.threads(), 1), time.monotonic()
        return self.count

    def close(self) -> None:
        self._is_closed = True
        if self._cluster:
            self._cluster.close()
        else:
            dismiss(self._crew)
            self._executor.shutdown(cancel_futures=True)

    def _room(self) -> int:
        if self._cluster and self._limit:
            return self._limit  # a cluster would run the waiting jobs too
        if self._cluster and time.monotonic() - self._counted > _RECOUNT_SECONDS:
            self.recount()
        return _JOBS_PER_WORKER * self.count
