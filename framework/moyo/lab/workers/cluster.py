"""A Dask cluster as the executor. Each thread of a Dask worker supervises a process of ours."""

import logging
from contextlib import suppress
from typing import Any

from distributed import Client, WorkerPlugin

from moyo import __version__
from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo.lab.workers.shipping import Parcel
from moyo.lab.workers.supervisor import Crew, dismiss

_CONNECT_SECONDS = 10
_WAIT_FOR_WORKERS = 60


class _Delivery(WorkerPlugin):
    """The scheduler runs it on every worker, on those that join later too."""

    def __init__(self, parcel: Parcel) -> None:
        self.parcel, self.content = parcel, parcel.path.read_bytes()

    def setup(self, worker: Any) -> None:
        write_atomically(self.parcel.copy, self.content)


class Cluster:
    def __init__(self, address: str, crew: Crew) -> None:
        self._crew = crew
        self._deliveries: list[str] = []
        try:
            connect: Any = Client  # Dask annotates few of its methods
            self._client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise MoyoError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        try:
            self._check_workers(address)
        except BaseException:
            self._client.close()
            raise
        self.executor = self._client.get_executor(pure=False)

    def threads(self) -> int:
        return int(sum(self._client.nthreads().values()))

    def ship(self, parcel: Parcel) -> None:
        self._deliveries.append(name := f"moyo-{self._crew.name}-{len(self._deliveries)}")
        self._client.register_plugin(_Delivery(parcel), name=name)

    def close(self) -> None:
        with suppress(Exception):  # the scheduler may be gone; idle workers then leave unasked
            if self._client.status == "running":
                self.executor.shutdown(wait=False)
                self._client.run(dismiss, self._crew, on_error="ignore")
                for name in self._deliveries:
                    self._client.unregister_worker_plugin(name)
        self._client.close()

    def _check_workers(self, address: str) -> None:
        if not self.threads():
            logging.getLogger("moyo").warning("waiting for the cluster's first worker")
            try:
                self._client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS)
            except TimeoutError:
                raise MoyoError(f"the Dask scheduler at {address} has no workers") from None
        versions = self._client.run(lambda: __import__("moyo").__version__, on_error="return")
        for worker, version in versions.items():
            if version != __version__:
                raise MoyoError(f"the worker {worker} needs Moyo {__version__}, and has: {version}")
