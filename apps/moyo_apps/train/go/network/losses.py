"""How far the student's answers are from the teacher's."""

import torch
from torch import Tensor
from torch.nn import functional

from moyo_apps.train.go.network.devices import fused
from moyo_apps.train.go.network.student import Answers

SOFT_TEMPERATURE = 3.0  # brings out the order of the moves that are not the best
SCORE_TOLERANCE = 0.4  # times the side of the board: larger errors in points count linearly
WEIGHTS = {
    "policy": 1.0,
    "soft policy": 3.0,
    "value": 1.5,
    "score": 0.3,
    "ownership": 8.0,
    "hints": 2.0,
}


def loss(answers: Answers, targets: Answers) -> Tensor:
    unit = SCORE_TOLERANCE * targets.ownership[0].numel() ** 0.5
    parts = {
        "policy": _divergence(answers.policy, targets.policy),
        "soft policy": _divergence(
            answers.policy / SOFT_TEMPERATURE, targets.policy / SOFT_TEMPERATURE
        ),
        "value": _divergence(answers.value, targets.value),
        "score": functional.huber_loss(answers.score / unit, targets.score / unit),
        "ownership": functional.mse_loss(answers.ownership, targets.ownership),
        "hints": _squared_error(answers.hints.flatten(), targets.hints.flatten()),
    }
    return torch.stack([WEIGHTS[name] * part for name, part in parts.items()]).sum()


def errors(answers: Answers, targets: Answers) -> dict[str, float]:
    """Means over the batch, in terms that a player can judge."""
    wins, target_wins = (value.softmax(1)[:, 0] for value in (answers.value, targets.value))
    measured = {
        "policy KL": _divergence(answers.policy, targets.policy),
        "same best move": (answers.policy.argmax(1) == targets.policy.argmax(1)).float().mean(),
        "win rate error": functional.l1_loss(wins, target_wins),
        "lead error": functional.l1_loss(answers.score[:, 0], targets.score[:, 0]),
        "ownership error": functional.l1_loss(answers.ownership, targets.ownership),
    }
    return {name: float(value) for name, value in measured.items()}


@fused
def _squared_error(guesses: Tensor, truths: Tensor) -> Tensor:
    return (guesses.float() - truths.float()).square().mean()


def _divergence(logits: Tensor, target_logits: Tensor) -> Tensor:
    return functional.kl_div(
        logits.log_softmax(1), target_logits.log_softmax(1), reduction="batchmean", log_target=True
    )
