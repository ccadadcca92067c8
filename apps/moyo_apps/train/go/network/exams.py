"""A network's errors against the teacher, on lines from the games that were kept aside."""

from concurrent.futures import Executor

import torch

from moyo_apps.train.go.network.games import Scores
from moyo_apps.train.go.network.labelling import Batch, Stream
from moyo_apps.train.go.network.losses import errors
from moyo_apps.train.go.network.student import Answers
from moyo_apps.train.go.network.syllabus import EXAMS
from moyo_apps.train.go.network.teacher import Teacher
from moyo_helpers.go.network.sessions import Network

POINTS, ROUNDS = 16 * 361, 100  # for each exam: 1,600 positions on 19x19
SEED = (0, 0, 0)  # no run's stream has it

Errors = dict[str, dict[str, float]]  # by exam and by name


def set_exams(teacher: Teacher, games: Scores, threads: Executor) -> dict[str, Batch]:
    stream = Stream(teacher, games, list(EXAMS.values()), POINTS, ROUNDS, SEED, threads)
    return {name: pool.everything() for name, pool in zip(EXAMS, stream.pools, strict=True)}


def mark(network: Network, exams: dict[str, Batch], threads: Executor) -> Errors:
    def sit(exam: Batch) -> dict[str, float]:
        planes, globals_, _ = (part.cpu() for part in exam.inputs)
        spatial = planes.permute(0, 3, 1, 2).float().contiguous()
        outputs = map(torch.from_numpy, network.run(spatial.numpy(), globals_.numpy()))
        targets = Answers._make(part.cpu() for part in exam.targets)
        measured = errors(Answers._make([*outputs, targets.hints]), targets)
        return {name: round(error, 3) for name, error in measured.items()}

    return dict(zip(exams, threads.map(sit, exams.values()), strict=True))
