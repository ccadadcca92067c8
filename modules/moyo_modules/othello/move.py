"""The search, and the textbook methods that it is measured against."""

from pathlib import Path
from typing import Annotated

from annotated_types import Interval

from moyo import Budget, Choice, Seed, implements
from moyo.blackboard.implementations import Implementation
from moyo.games.othello import Board, Evaluator
from moyo_helpers.alpha_beta.levels import FULL_STRENGTH
from moyo_helpers.alpha_beta.memory import Memory
from moyo_helpers.alpha_beta.player import Depth, Settings, Strength
from moyo_helpers.othello.search.player import play


@implements(Memory, default=True)
def in_memory(megabytes: Annotated[int, Interval(ge=1, le=32_000)] = 64) -> Memory:
    """A table of fixed size."""
    return Memory(megabytes)


def _player(name: str, method: str, summary: str, is_default: bool = False) -> Implementation:
    def move(
        board: Board,
        evaluator: Evaluator,
        budget: Budget,
        seed: Seed,
        memory: Memory,
        level: Strength = FULL_STRENGTH,
        depth: Depth | None = None,
        selective: bool = is_default,
        probcut: Path | None = None,
    ) -> Choice:
        settings = Settings(method, level, depth, selective)
        return play(board, evaluator.evaluation(), budget, seed, memory, settings, probcut)

    move.__doc__ = summary
    return implements(Choice, name=name, default=is_default, warm_up=True)(move)


search = _player("search", "negascout", "NegaScout with Multi-ProbCut.", is_default=True)
alphabeta = _player("alphabeta", "alphabeta", "Plain alpha-beta, of full width.")
negascout = _player("negascout", "negascout", "Null windows after the first move, of full width.")
mtdf = _player("mtdf", "mtdf", "Only null windows, closing in on the value, of full width.")
