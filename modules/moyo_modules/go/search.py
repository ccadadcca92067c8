"""The tree search, and the helper that keeps its tree."""

from typing import Annotated

from annotated_types import Interval

from moyo import Advice, Budget, Choice, Seed, State, implements
from moyo.games.go import Board, Evaluator
from moyo_helpers.council.weighing import Council
from moyo_helpers.go.search.levels import FULL_STRENGTH
from moyo_helpers.go.search.player import Settings, choose_move
from moyo_helpers.go.search.reuse import Grove, Saved
from moyo_helpers.go.search.root import Advised


@implements(Grove, default=True)
def in_memory() -> Grove:
    """The latest tree, whole."""
    return Grove()


@implements(Choice, default=True, warm_up=True)
def search(
    board: Board,
    evaluator: Evaluator,
    advice: Advice,
    council: Council,
    budget: Budget,
    seed: Seed,
    state: State[Saved],
    grove: Grove,
    level: Annotated[int, Interval(ge=1, le=FULL_STRENGTH)] = FULL_STRENGTH,
    resign: bool = True,
    reuse: bool = True,
    memory: Annotated[int, Interval(ge=1, le=32_000)] = 300,
    batch: Annotated[int, Interval(ge=1, le=256)] = 8,
) -> Choice:
    """A tree search over any evaluator: RAVE for playouts, PUCT for networks."""
    settings = Settings(level, resign, reuse, memory, batch)
    advised = Advised.by(council, advice, board)
    return choose_move(board, evaluator, advised, budget, seed, state, grove, settings)
