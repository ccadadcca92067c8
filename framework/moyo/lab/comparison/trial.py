"""One entrant through all the cases, in workers of its own so that their memory is its own."""

import pickle
import time
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from moyo.errors import MoyoError
from moyo.lab.comparison.asking import Asker, Terms
from moyo.lab.comparison.cases import Case, Outcome, Status
from moyo.lab.executor import Failure, Workers, allow, kept
from moyo.lab.progress import Progress

_BATCH_SECONDS = 0.2  # long beside the cost of a job, short beside a run
_LARGEST_BATCH = 500
_WORTH_ANOTHER_WORKER = 1.5  # seconds of work, about what starting one takes
_LOADING_SECONDS = 120.0  # apart from compiling
_READY = "ready"
_STATUS: dict[str, Status] = {"timeout": "timeout", "crash": "crash", "killed": "crash"}


class NotReady(MoyoError):
    """The line-up cannot be loaded, as when its network is missing."""


class Batch(NamedTuple):
    terms: Terms
    numbers: tuple[int, ...]
    cases: bytes  # pickled apart, which is many times quicker than a job's own pickling


class Answers(NamedTuple):
    outcomes: list[Outcome]
    memory: int
    seconds_each: float
    compiled: bool  # rather than loaded from the cache


class Trial:
    def __init__(self, terms: Terms, cases: list[Case], progress: Progress) -> None:
        self.outcomes: dict[int, Outcome] = {}
        self.memory: int | None = None  # the most that one worker held
        self.workers = 1
        self._terms, self._cases, self._progress = terms, cases, progress
        self._waiting = deque(range(len(cases)))
        self._seconds_each = _BATCH_SECONDS

    def run(self, count: int | None, cluster: str | None) -> None:
        if not self._cases:
            return
        threads = self._terms.effort.threads
        with Workers(count, cluster, threads) as workers:
            # One worker compiles, so that the rest can load. What the compiler held must not count.
            first = self._batch(1)
            answers = workers.call(_answer, first, _LOADING_SECONDS)
            if not (isinstance(answers, Answers) and answers.compiled):
                self._note(first, answers)
                self._finish(workers)
                return
        self._waiting.extendleft(first.numbers)
        with Workers(count, cluster, threads) as workers:
            self._finish(workers)

    def _finish(self, workers: Workers) -> None:
        self.workers = workers.count
        while self._waiting:  # again for what a lost worker left undone
            for batch, answers in workers.run(_answer, self._batches(), _LOADING_SECONDS):
                self._note(batch, answers)

    def _batches(self) -> Iterator[Batch]:
        if len(self._waiting) * self._seconds_each < _WORTH_ANOTHER_WORKER:
            yield self._batch(len(self._waiting))
        while self._waiting:
            yield self._batch(min(int(_BATCH_SECONDS / self._seconds_each) + 1, _LARGEST_BATCH))

    def _batch(self, size: int) -> Batch:
        numbers = tuple(self._waiting.popleft() for _ in range(min(size, len(self._waiting))))
        cases = [self._cases[number] for number in numbers]
        packed = pickle.dumps([(case.line(), case.question, case.expected) for case in cases])
        return Batch(self._terms, numbers, packed)

    def _note(self, batch: Batch, answers: Answers | Failure) -> None:
        if isinstance(answers, Answers):
            outcomes, self._seconds_each = answers.outcomes, answers.seconds_each
            self.memory = max(self.memory or 0, answers.memory)
        elif answers.kind == "refused":
            raise NotReady(answers.message)
        else:
            lost = Outcome(_STATUS.get(answers.kind, "error"), answers.message)
            if lost.status == "timeout":
                lost = lost._replace(seconds=self._terms.time_limit)
            if answers.notes:
                outcomes = [*answers.notes[1:], lost][: len(batch.numbers)]
                self._waiting += batch.numbers[len(outcomes) :]
            else:  # it fails before any case, so it would fail before every one
                batch = batch._replace(numbers=(*batch.numbers, *self._waiting))
                outcomes = [lost] * len(batch.numbers)
                self._waiting.clear()
        self.outcomes.update(zip(batch.numbers, outcomes, strict=False))
        self._progress.advance(len(outcomes))


def _answer(batch: Batch) -> Answers:
    """Runs in a worker. Each outcome is sent ahead as a note, in case the next case kills it."""
    from numba.core import event

    terms = batch.terms
    outcomes: list[Outcome] = []
    compilations: list[float] = []
    with event.install_timer("numba:compile", compilations.append):
        asker = kept(Asker, lambda: Asker(terms))
        allow(terms.time_limit, _READY)
        began = time.perf_counter()

        def again() -> None:
            nonlocal began
            began = time.perf_counter() if not outcomes else began
            allow(terms.time_limit)

        for line, question, expected in pickle.loads(batch.cases):
            outcomes.append(asker.ask(line, question, expected, again))
            allow(terms.time_limit, outcomes[-1])
    seconds_each = (time.perf_counter() - began) / len(outcomes)
    return Answers(outcomes, asker.gauge.peak(), seconds_each, bool(compilations))
