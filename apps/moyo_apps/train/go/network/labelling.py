"""A stream of freshly labelled positions, of which the latest are kept on the device.

In each round the teacher labels one position of every line. Threads then move the lines on and
work out their features, while the device is free to learn.
"""

from collections.abc import Sequence
from concurrent.futures import Executor, Future
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from moyo_apps.train.go.network.games import Scores
from moyo_apps.train.go.network.positions import Lines, Questions, by_size, deal
from moyo_apps.train.go.network.student import Answers
from moyo_apps.train.go.network.syllabus import Subject
from moyo_apps.train.go.network.teacher import Teacher
from moyo_helpers.go.network.evaluation import orientations

JOB_POINTS = 50_000  # the board points that a thread takes on at once
SEEDS = 2**32


class Batch(NamedTuple):
    inputs: tuple[Tensor, ...]  # the fields of `Questions`
    targets: Answers


class Pool:
    """The positions of the last few rounds, on one size of board."""

    def __init__(self, rounds: int) -> None:
        self._rounds, self._added = rounds, 0
        self._fields: list[Tensor] = []

    def add(self, batch: Batch) -> None:
        fields, count = (*batch.inputs, *batch.targets), len(batch.targets.policy)
        if not self._fields:
            self._fields = [it.new_empty(self._rounds * count, *it.shape[1:]) for it in fields]
            cells, _ = orientations(*batch.targets.ownership.shape[1:])
            self._cells = torch.from_numpy(cells).to(fields[0].device)
        first = self._added % self._rounds * count
        for kept, field in zip(self._fields, fields, strict=True):
            kept[first : first + count] = field
        self._added += 1

    def everything(self) -> Batch:
        planes, globals_, patterns, *targets = self._fields
        return Batch((planes, globals_, patterns), Answers(*targets))

    def sample(self, count: int) -> Batch:
        """Positions drawn at random from a full pool, each turned or flipped at random."""
        (planes, globals_, patterns), targets = self.everything()
        rows = torch.randint(len(planes), (count,), device=planes.device)
        cells = self._cells[torch.randint(len(self._cells), (count,), device=planes.device)]
        area = cells.shape[1]
        points = (rows[:, None] * area + cells).flatten()

        def turned(boards: Tensor) -> Tensor:
            return boards.flatten(0, 2).index_select(0, points).view(count, *boards.shape[1:])

        policy = targets.policy[rows]
        policy = torch.cat([policy.gather(1, cells), policy[:, area:]], 1)
        value, score = targets.value[rows], targets.score[rows]
        return Batch(
            (turned(planes), globals_[rows], turned(patterns)),
            Answers(policy, value, score, turned(targets.ownership), turned(targets.hints)),
        )


class Stream:
    """Fills a pool for each subject. The positions depend on the seed, but not on the threads."""

    def __init__(
        self,
        teacher: Teacher,
        games: Scores,
        subjects: Sequence[Subject],
        points: int,
        rounds: int,
        seed: Sequence[int],
        threads: Executor,
    ) -> None:
        """A round labels about `points` board points, and the pools start with `rounds` of them."""
        self._teacher, self._threads = teacher, threads
        self._random = np.random.default_rng(seed)
        self._lines: list[list[Lines]] = []
        self._coming: list[list[Future[Questions]]] = []
        library = by_size(games)
        for subject in subjects:
            sources = deal(subject.mix, positions_in(subject.share * points, subject))
            jobs = 1 + int(subject.share * points / JOB_POINTS)
            parts = [Lines(subject.size, sources[job::jobs], library) for job in range(jobs)]
            self._lines.append(parts)
            self._coming.append(self._move_on(parts, torch.zeros(len(sources), 2)))
        self.pools = [Pool(rounds) for _ in subjects]
        self.labelled = 0
        for _ in range(rounds):
            self.label_round()

    def label_round(self) -> None:
        # All are sent before any is labelled, and labelled before any is fetched: a copy waits.
        asked = [self._to_device([job.result() for job in jobs]) for jobs in self._coming]
        advice = []
        for inputs, pool in zip(asked, self.pools, strict=True):
            answers = self._teacher.label(*inputs[:2])
            pool.add(Batch(inputs, answers))
            advice.append(torch.cat([answers.policy, answers.score[:, :1]], 1))
            self.labelled += len(answers.policy)
        self._coming = list(map(self._move_on, self._lines, [each.cpu() for each in advice]))

    def _to_device(self, parts: list[Questions]) -> tuple[Tensor, ...]:
        return tuple(
            torch.cat([torch.from_numpy(part).to(self._teacher.device) for part in field])
            for field in zip(*parts, strict=True)
        )

    def _move_on(self, parts: list[Lines], advice: Tensor) -> list[Future[Questions]]:
        return [
            self._threads.submit(lines.next, rows.numpy(), int(self._random.integers(SEEDS)))
            for lines, rows in zip(parts, advice.split(list(map(len, parts))), strict=True)
        ]


def positions_in(points: float, subject: Subject) -> int:
    width, height = subject.size
    return max(1, round(points / (width * height)))
