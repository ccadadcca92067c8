"""One search on a Dask cluster: each worker takes a share of the moves.

This machine searches all the moves meanwhile, so there is an answer at the deadline whatever
becomes of the workers. Nothing that touches the network runs on the thread that has the clock.
"""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Effort
from moyo.blackboard.explanation import candidates_of
from moyo.blackboard.lineup import Lineup
from moyo.errors import MoyoError
from moyo.games.base import RESIGN, Position, Setup, Step
from moyo.lab.executor import Failure, Workers, kept
from moyo.play.engine import Engine

HEAD_START = 0.02  # seconds: a move from a book, or a forced one, never reaches the cluster
ROUND_TRIP = 0.06  # seconds left for a job to go out and come back ...
ROUND_TRIP_SHARE = 0.1  # ... and this share of the move's time
OVERDUE = 30.0  # seconds past its time, after which a worker's process is ended
PREPARING = 120.0  # seconds to wait for workers to load their kernels
PATIENCE = 3600.0  # seconds that a worker's process waits for the next move

log = logging.getLogger("moyo")


class Job(NamedTuple):
    lineup: Lineup
    seed: int
    setup: Setup | None = None  # None only gets the worker ready
    steps: Sequence[Step] = ()
    effort: Effort = Effort()


def search_share(job: Job) -> Choice | None:
    """In a worker. Its engine, and so its table, lasts from move to move."""
    began = time.monotonic()
    key = "share", repr(job.lineup.to_data()), job.seed
    engine = kept(key, lambda: Engine(job.lineup, threads=1, seed=job.seed))
    engine.prepare()
    if job.setup is None or job.effort.seconds is None:
        return None
    position = engine.game.replay(job.setup, job.steps)
    effort = job.effort.within(job.effort.seconds - (time.monotonic() - began))
    return replace(engine.think(position, effort)[Choice])


class Collector:
    """The results for one position. Once it has decided, it takes no more."""

    def __init__(self) -> None:
        self.is_open = True
        self._shares: dict[frozenset[int], Choice | None] = {}
        self._lock = threading.Lock()

    def expect(self, share: frozenset[int]) -> None:
        with self._lock:
            self._shares[share] = None

    def receive(self, share: frozenset[int], choice: Choice) -> None:
        with self._lock:
            if self.is_open and candidates_of(choice):
                self._shares[share] = choice

    def close(self) -> None:
        with self._lock:
            self.is_open = False

    def decide(self, local: Choice) -> Choice:
        """The best of the finished shares, and of what was found here for the other moves."""
        self.close()
        with self._lock:
            finished = {share: choice for share, choice in self._shares.items() if choice}
            expected = len(self._shares)
        if not expected:
            log.warning("no worker of the cluster was free in time, so this machine chose alone")
        elif len(finished) < expected:
            late = expected - len(finished)
            log.warning(
                "%d of %d workers were late; this machine searched for them", late, expected
            )
        covered = frozenset[int]().union(*finished)
        weighed = [(each, choice) for choice in finished.values() for each in candidates_of(choice)]
        weighed += [(each, local) for each in candidates_of(local) if each.move not in covered]
        weighed.sort(key=lambda pair: (pair[0].win_rate, pair[0].score), reverse=True)
        if not finished or local.move == RESIGN:
            return local
        (best, source), visits = weighed[0], sum(each.visits for each in finished.values())
        return replace(
            source,
            move=best.move,
            candidates=tuple(each for each, _ in weighed),
            win_rate=best.win_rate,
            score=best.score,
            visits=local.visits + visits,
        )


class Spread:
    """Makes an engine share its timed searches with a cluster, until the engine is closed."""

    def __init__(self, engine: Engine, address: str) -> None:
        if engine.effort.visits is not None:
            raise MoyoError("a cluster searches until a deadline: give it a time, and no visits")
        self._engine = engine
        self._workers = Workers(cluster=address, patience=PATIENCE)
        self._flying: set[Future[bytes]] = set()
        engine.partner = self

    def prepare(self) -> None:
        job = Job(self._engine.lineup, self._engine.blackboard.seed)
        jobs = [self._submit(job, PREPARING) for _ in range(self._workers.count)]
        if wait(jobs, PREPARING).not_done:
            log.warning("play begins while some of the cluster's workers are still compiling")

    def choose(
        self, position: Position, effort: Effort, here: Callable[[Effort], Choice]
    ) -> Choice:
        if effort.seconds is None:
            return here(effort)
        due = time.monotonic() + (1 - ROUND_TRIP_SHARE) * effort.seconds - ROUND_TRIP
        effort, collector = effort._replace(longest=None), Collector()
        dealer = threading.Timer(HEAD_START, self._deal, (position, effort, due, collector))
        dealer.daemon = True
        dealer.start()
        try:
            local = here(effort)
            is_early = time.monotonic() < due  # so it needed no help, or has been stopped
            return local if is_early else collector.decide(local)
        finally:
            dealer.cancel()
            collector.close()

    def close(self) -> None:
        self._workers.close()

    def _deal(self, position: Position, effort: Effort, due: float, collector: Collector) -> None:
        """A worker that is still busy with an earlier position gets no share."""
        moves = [move for move in position.legal_moves() if move not in effort.avoid]
        job = Job(
            self._engine.lineup, self._engine.blackboard.seed, position.setup, position.steps()
        )
        try:
            hands = min(self._workers.recount() - len(self._flying), len(moves))
            for share in (frozenset(moves[hand::hands]) for hand in range(hands)):
                seconds = due - time.monotonic()
                if seconds <= 0 or not collector.is_open:
                    return
                avoid = frozenset(position.legal_moves()) - share
                asked = effort._replace(seconds=seconds, threads=1, avoid=avoid, may_resign=False)
                collector.expect(share)
                future = self._submit(job._replace(effort=asked), seconds + OVERDUE)
                future.add_done_callback(partial(self._collect, collector, share))
        except Exception as error:  # Dask has many ways to say that its scheduler has gone
            log.warning("cannot use the cluster: %s", error)

    def _submit(self, job: Job, time_limit: float) -> Future[bytes]:
        future = self._workers.submit(search_share, job, time_limit)
        self._flying.add(future)
        future.add_done_callback(self._flying.discard)
        return future

    def _collect(self, collector: Collector, share: frozenset[int], future: Future[bytes]) -> None:
        with suppress(MoyoError):  # the share is then missed at the deadline, with a notice
            outcome = self._workers.outcome(future)
            if isinstance(outcome, Failure):
                log.warning("a worker of the cluster failed: %s", outcome.message)
            else:
                collector.receive(share, outcome)
