"""The alpha-beta search, and the helper that keeps its table."""

import random

from moyo import RESIGN, Advice, Budget, Choice, Seed, implements
from moyo.games.grid import Board, Evaluator
from moyo_helpers.alpha_beta.grid import root_of
from moyo_helpers.alpha_beta.levels import FULL_STRENGTH
from moyo_helpers.alpha_beta.memory import Megabytes, Memory
from moyo_helpers.alpha_beta.player import Depth, Settings, Strength, choose_move


@implements(Memory, default=True)
def in_memory(megabytes: Megabytes = 32) -> Memory:
    """One table for all the threads."""
    return Memory(megabytes)


@implements(Choice, default=True, warm_up=True)
def search(
    board: Board,
    evaluator: Evaluator,
    advice: Advice,
    memory: Memory,
    budget: Budget,
    seed: Seed,
    depth: Depth | None = None,
    level: Strength = FULL_STRENGTH,
) -> Choice:
    """Alpha-beta of full width. Advice, and then the seed, decide between equal moves."""
    if board.over:
        return Choice(RESIGN)
    worth, chance = advice.totals(), random.Random(seed)
    moves = sorted(board.legal_moves(), key=lambda move: (-worth.get(move, 0.0), chance.random()))
    settings = Settings(level=level, depth=depth, selective=False)
    return choose_move(
        root_of(board, moves), evaluator.evaluation(), budget, seed, memory, settings
    )
