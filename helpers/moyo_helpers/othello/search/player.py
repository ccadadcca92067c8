"""One move of Othello."""

from pathlib import Path

from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Budget
from moyo.games.evaluation import Evaluation
from moyo.games.othello import Board
from moyo_helpers.alpha_beta.memory import Memory
from moyo_helpers.alpha_beta.player import Settings, choose_move
from moyo_helpers.alpha_beta.probcut import with_probcut
from moyo_helpers.othello.search.adapter import root_of

SHIPPED_PROBCUT = tuple(sorted(Path(__file__).with_name("probcut").glob("*.json")))


def play(
    board: Board,
    evaluation: Evaluation,
    budget: Budget,
    seed: int,
    memory: Memory,
    settings: Settings,
    probcut: Path | None,
) -> Choice:
    if settings.selective:
        evaluation = with_probcut(evaluation, [probcut] if probcut else SHIPPED_PROBCUT)
    return choose_move(root_of(board), evaluation, budget, seed, memory, settings)
