"""The training loop. A checkpoint holds all its state, so a killed run resumes exactly."""

import copy
import io
import logging
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo_apps.train.batches import Batch, Dataset
from moyo_apps.train.losses import errors, loss
from moyo_apps.train.settings import Schedule, Shape
from moyo_apps.train.student import Student

WARM_UP_STEPS = 100
DECAY_SHARE = 0.75  # the rate falls to nothing over this last part of the run
ADAM_RATE = 0.5  # relative to Muon's
PATTERN_RATE, PATTERN_DECAY = 1.0, 0.1
ADAM_BETAS = (0.9, 0.99)
NARROWEST_FOR_MUON = 16
WEIGHT_DECAY = 0.05
MOMENTUM = 0.95
MAX_GRADIENT = 10.0
AVERAGED_SHARE = 0.02  # the exported weights are an average over about this part of the run so far
AVERAGE_EVERY = 8  # steps
CHECKPOINT_EVERY = 250
REPORT_EVERY = 5000

Errors = dict[str, dict[str, float]]  # by board size and by name

log = logging.getLogger("moyo")


class Learner:
    def __init__(self, shape: Shape, data: Dataset, seed: int, device: torch.device) -> None:
        torch.manual_seed(seed)
        self.data, self.seed, self.device = data, seed, device
        hints = len(data.hint_mean)
        self.student = Student(shape, hints // 2).to(device)
        self.average = copy.deepcopy(self.student).requires_grad_(False)
        self.step, self.seconds = 0, 0.0
        self.rate = 0.0  # of the last step
        self.optimisers = _optimisers(self.student)
        self.parts: list[Student | torch.optim.Optimizer] = [self.student, self.average]
        self.parts += self.optimisers
        self.in_bf16 = _has_fast_bf16(device)

    def learn(self, schedule: Schedule, checkpoint: Path, held_out: Dataset) -> None:
        """Go on from the checkpoint, if there is one, to the end of the schedule."""
        if checkpoint.exists():
            self.restore(checkpoint)
            if self.step > schedule.steps:
                raise MoyoError(f"{checkpoint} has had {self.step} steps already")
            log.info("resuming at step %d", self.step)
            if self.rate != learning_rate(schedule, self.step - 1):
                log.warning("the number of steps has changed, so a fresh run would differ")
        started = time.process_time() - self.seconds
        picks = self.data.endless(schedule.batch_points, self.seed)
        for pick in islice(picks, self.step, schedule.steps):
            self.take_step(self.data.batch(pick, self.device), learning_rate(schedule, self.step))
            self.seconds = time.process_time() - started
            if self.step % CHECKPOINT_EVERY == 0 or self.step == schedule.steps:
                self.save(checkpoint)
                log.info("step %d of %d, %.0f CPU s", self.step, schedule.steps, self.seconds)
            if self.step % REPORT_EVERY == 0:
                log.info("held out: %s", self.measure(held_out, schedule.batch_points))

    def take_step(self, batch: Batch, rate: float) -> None:
        with torch.autocast(self.device.type, torch.bfloat16, self.in_bf16):
            answers = self.student(*batch.inputs)
        self.student.zero_grad()
        torch.autograd.backward(loss(answers, batch.targets))
        norm = torch.nn.utils.clip_grad_norm_(self.student.parameters(), MAX_GRADIENT, foreach=True)
        if not norm.isfinite():
            raise MoyoError(f"training diverged at step {self.step}; lower the learning rate")
        for optimiser in self.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate * group["share"]
            optimiser.step()
        if self.step % AVERAGE_EVERY == 0:
            share = AVERAGE_EVERY / max(AVERAGE_EVERY, AVERAGED_SHARE * self.step)
            for mean, weight in zip(
                self.average.parameters(), self.student.parameters(), strict=True
            ):
                mean.lerp_(weight.detach(), share)
        self.step, self.rate = self.step + 1, rate

    def measure(self, data: Dataset, points: int) -> Errors:
        """The averaged weights' errors against the teacher, by board size."""
        totals: Errors = defaultdict(lambda: defaultdict(float))
        for pick in data.epoch(points, np.random.default_rng(0)):
            batch = data.batch(pick, self.device)
            height, width = data.shards[pick.places[0, 0]]["ownership"].shape[1:]
            share = len(pick.places) / len(data.places[height, width])
            with torch.autocast(self.device.type, torch.bfloat16, self.in_bf16):
                answers = self.average(*batch.inputs)
            for name, error in errors(answers, batch.targets).items():
                totals[f"{width}x{height}"][name] += share * error
        return {
            size: {name: round(error, 3) for name, error in totals[size].items()}
            for size in sorted(totals)
        }

    def save(self, path: Path) -> None:
        parts = [part.state_dict() for part in self.parts]
        content = io.BytesIO()
        torch.save({"progress": (self.step, self.seconds, self.rate), "parts": parts}, content)
        write_atomically(path, content.getvalue())

    def restore(self, path: Path) -> None:
        state = torch.load(path, self.device, weights_only=True)
        self.step, self.seconds, self.rate = state["progress"]
        for part, saved in zip(self.parts, state["parts"], strict=True):
            part.load_state_dict(saved)


def learning_rate(schedule: Schedule, step: int) -> float:
    """Level for the first part of a run, so that until then it can be made longer or shorter."""
    left = (schedule.steps - step) / (DECAY_SHARE * schedule.steps)
    return schedule.learning_rate * min((step + 1) / WARM_UP_STEPS, 1, left)


def _optimisers(student: Student) -> tuple[torch.optim.Optimizer, ...]:
    """Muon for the hidden layers, and Adam for the rest. `share` scales a group's rate."""
    layers = [weight for weight in student.parameters() if weight is not student.patterns]
    wide = {w: None for w in layers if w.ndim == 2 and min(w.shape) >= NARROWEST_FOR_MUON}
    for_muon = [{"params": list(wide), "share": 1.0}]
    for_adam = [
        {"params": [weight for weight in layers if weight not in wide], "share": ADAM_RATE},
        {"params": [student.patterns], "share": PATTERN_RATE, "weight_decay": PATTERN_DECAY},
    ]
    return (
        torch.optim.Muon(for_muon, weight_decay=WEIGHT_DECAY, momentum=MOMENTUM),
        torch.optim.AdamW(for_adam, betas=ADAM_BETAS, weight_decay=WEIGHT_DECAY, fused=True),
    )


def _has_fast_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
