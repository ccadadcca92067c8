"""The training loop: a round of fresh labels, some steps on the latest rounds, and so on."""

import functools
import io
import logging
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo_apps.train.go.network.devices import Replayer, mixed_precision
from moyo_apps.train.go.network.labelling import Pool, Stream, positions_in
from moyo_apps.train.go.network.losses import loss
from moyo_apps.train.go.network.muon import Muon
from moyo_apps.train.go.network.settings import Schedule
from moyo_apps.train.go.network.student import Student
from moyo_apps.train.go.network.syllabus import SYLLABUS

BATCHES_PER_ROUND = 8  # a round labels this many batches' worth of board points
WARM_UP_STEPS = 200
DECAY_SHARE = 0.75  # the rate falls to nothing over this last part of the run
ADAM_RATE = 0.5  # relative to Muon's
PATTERN_RATE, PATTERN_DECAY = 1.0, 0.06
ADAM_BETAS = (0.9, 0.99)
NARROWEST_FOR_MUON = 16
WEIGHT_DECAY = 0.03
MAX_GRADIENT = 5.0
LOSS_MEMORY = 0.01  # each step's weight in the loss that is reported
CHECKPOINT_SECONDS = 20.0

log = logging.getLogger("moyo")


class Learner:
    def __init__(self, student: Student, seed: int, device: torch.device) -> None:
        self.student = student.to(device)
        self.seed, self.device, self.step = seed, device, 0
        # Tensors, so that a recorded step sees them change.
        self._rate, self._loss = (torch.zeros((), device=device) for _ in range(2))
        layers = [weight for weight in student.parameters() if weight is not student.patterns]
        wide = {w: None for w in layers if w.ndim == 2 and min(w.shape) >= NARROWEST_FOR_MUON}
        self._muon = Muon(list(wide), WEIGHT_DECAY)
        groups = [
            {"params": [weight for weight in layers if weight not in wide], "share": ADAM_RATE},
            {"params": [student.patterns], "share": PATTERN_RATE, "weight_decay": PATTERN_DECAY},
        ]
        self._adam = torch.optim.AdamW(
            groups, betas=ADAM_BETAS, weight_decay=WEIGHT_DECAY, fused=True, capturable=True
        )
        self._parts = (self.student, self._muon, self._adam)

    def learn(self, stream: Stream, schedule: Schedule, checkpoint: Path) -> None:
        """Go on to the end of the schedule. The stream's pools are those of the `SYLLABUS`."""
        random = np.random.default_rng([self.seed, self.step])
        torch.manual_seed(int(random.integers(2**32)))
        lessons: list[Callable[[], None]] = [
            functools.partial(self._take_step, pool, positions_in(schedule.batch_points, subject))
            for pool, subject in zip(stream.pools, SYLLABUS, strict=True)
        ]
        shares = [subject.share for subject in SYLLABUS]
        replayer, saved = Replayer(self.device), time.monotonic()
        while self.step < schedule.steps:
            count = min(BATCHES_PER_ROUND * schedule.reuse, schedule.steps - self.step)
            for subject in random.choice(len(lessons), count, p=shares):
                self._rate.fill_(learning_rate(schedule, self.step))
                replayer.run(lessons[subject])
                self.step += 1
            stream.label_round()
            if time.monotonic() - saved > CHECKPOINT_SECONDS or self.step == schedule.steps:
                self._save(checkpoint)
                saved = time.monotonic()
                progress = (self.step, schedule.steps, float(self._loss), stream.labelled)
                log.info("step %d of %d, loss %.3f, %d positions labelled", *progress)

    def _take_step(self, pool: Pool, count: int) -> None:
        inputs, targets = pool.sample(count)
        with mixed_precision(self.device):
            answers = self.student(*inputs)
        self.student.zero_grad()
        total = loss(answers, targets)
        torch.autograd.backward(total)
        self._loss.lerp_(total.detach(), LOSS_MEMORY)
        torch.nn.utils.clip_grad_norm_(self.student.parameters(), MAX_GRADIENT, foreach=True)
        self._muon.step(self._rate)
        for group in self._adam.param_groups:
            group["lr"] = self._rate * group["share"]
        self._adam.step()

    def _save(self, path: Path) -> None:
        if not all(weight.isfinite().all() for weight in self.student.parameters()):
            raise MoyoError(f"training diverged by step {self.step}; lower the learning rate")
        content = io.BytesIO()
        torch.save({"step": self.step, "parts": [it.state_dict() for it in self._parts]}, content)
        write_atomically(path, content.getvalue())

    def restore(self, path: Path) -> None:
        state = torch.load(path, self.device, weights_only=True)
        self.step = state["step"]
        for part, saved in zip(self._parts, state["parts"], strict=True):
            part.load_state_dict(saved)


def learning_rate(schedule: Schedule, step: int) -> float:
    """Level for the first part of a run, so that until then it can be made longer or shorter."""
    left = (schedule.steps - step) / (DECAY_SHARE * schedule.steps)
    return schedule.learning_rate * min((step + 1) / WARM_UP_STEPS, 1, left)
