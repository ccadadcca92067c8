"""The search, and the textbook methods that it is measured against."""

from pathlib import Path

from moyo import Advice, Budget, Choice, Seed, implements
from moyo.blackboard.implementations import Implementation
from moyo.games.othello import Board, Evaluator, Opening
from moyo_helpers.alpha_beta.levels import FULL_STRENGTH
from moyo_helpers.alpha_beta.memory import Megabytes, Memory
from moyo_helpers.alpha_beta.player import Depth, Settings, Strength, choose_move
from moyo_helpers.alpha_beta.probcut import with_probcut
from moyo_helpers.othello.search.adapter import SHIPPED_PROBCUT, root_of
from moyo_helpers.othello.search.book import book_move
from moyo_helpers.othello.search.finishing import Finisher


@implements(Memory, default=True)
def in_memory(megabytes: Megabytes = 32) -> Memory:
    """A table of fixed size."""
    return Memory(megabytes)


@implements(Finisher, default=True)
def solver(megabytes: Megabytes = 32, guesses: bool = True) -> Finisher:
    """Selective passes, which lean on the shipped patterns, and then the proof."""
    return Finisher(megabytes, guesses)


def _player(name: str, method: str, summary: str, is_default: bool = False) -> Implementation:
    def move(
        board: Board,
        evaluator: Evaluator,
        opening: Opening | None,
        finisher: Finisher | None,
        memory: Memory,
        advice: Advice,
        budget: Budget,
        seed: Seed,
        level: Strength = FULL_STRENGTH,
        depth: Depth | None = None,
        selective: bool = is_default,
        probcut: Path | None = None,
    ) -> Choice:
        root, evaluation = root_of(board)._replace(advice=advice.totals()), evaluator.evaluation()
        settings, sequel = Settings(method, level, depth, selective), None
        if selective:
            if known := book_move(opening, budget.effort, settings):
                return known
            evaluation = with_probcut(evaluation, [probcut] if probcut else SHIPPED_PROBCUT)
            sequel = finisher.sequel(board, budget.effort, memory.pool, depth) if finisher else None
        return choose_move(root, evaluation, budget, seed, memory, settings, sequel)

    move.__doc__ = summary
    return implements(Choice, name=name, default=is_default, warm_up=True)(move)


search = _player("search", "negascout", "NegaScout with Multi-ProbCut.", is_default=True)
alphabeta = _player("alphabeta", "alphabeta", "Plain alpha-beta, of full width.")
negascout = _player("negascout", "negascout", "Null windows after the first move, of full width.")
mtdf = _player("mtdf", "mtdf", "Only null windows, closing in on the value, of full width.")
