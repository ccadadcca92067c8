"""The alpha-beta search, and the helper that keeps its table."""

from moyo import Advice, Budget, Choice, Seed, implements
from moyo.games.tafl import Board, Evaluator
from moyo_helpers.alpha_beta.levels import FULL_STRENGTH
from moyo_helpers.alpha_beta.memory import Megabytes, Memory
from moyo_helpers.alpha_beta.player import Depth, Settings, Strength
from moyo_helpers.tafl.player import play


@implements(Memory, default=True)
def in_memory(megabytes: Megabytes = 64) -> Memory:
    """A transposition table that the threads share."""
    return Memory(megabytes)


@implements(Choice, default=True, warm_up=True)
def search(
    board: Board,
    evaluator: Evaluator,
    advice: Advice,
    budget: Budget,
    seed: Seed,
    memory: Memory,
    level: Strength = FULL_STRENGTH,
    depth: Depth | None = None,
    selective: bool = True,
    resign: bool = False,
) -> Choice:
    """Alpha-beta over any evaluator."""
    settings = Settings(level=level, depth=depth, selective=selective, resign=resign)
    return play(board, evaluator.evaluation(), advice, budget, seed, memory, settings)
