"""One move, from start to finish."""

import dataclasses
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Interval

from moyo.blackboard.choice import Candidate, Choice
from moyo.blackboard.effort import Budget
from moyo.games.base import RESIGN
from moyo.games.evaluation import Evaluation
from moyo_helpers.alpha_beta.game import PROVEN, Root, Style
from moyo_helpers.alpha_beta.levels import FULL_STRENGTH, LEVELS, drawn
from moyo_helpers.alpha_beta.memory import Memory
from moyo_helpers.alpha_beta.pace import Pace, is_due, supervise
from moyo_helpers.alpha_beta.searcher import MOST_DEPTH, Found, Line

FORCED_MOVE_DEPTH = 4  # enough for a value, when there is no choice

# For the options of a `move` module.
Strength = Annotated[int, Interval(ge=1, le=FULL_STRENGTH)]
Depth = Annotated[int, Interval(ge=1, le=MOST_DEPTH)]


class Settings(NamedTuple):
    method: str = "negascout"
    level: int = FULL_STRENGTH
    depth: int | None = None
    selective: bool = True
    resign: bool = False  # once the loss is proven


class Sequel(NamedTuple):
    """A game's own solver, which takes over once the search has come near enough to the end."""

    is_near: Callable[[Found], bool]
    deepen: Callable[[Sequence[int], int, Found], Iterator[Found]]  # (moves, lines, so far)
    stop: Callable[[], None]


def choose_move(
    root: Root,
    evaluation: Evaluation,
    budget: Budget,
    seed: int,
    memory: Memory,
    settings: Settings,
    sequel: Sequel | None = None,
) -> Choice:
    effort, style = budget.effort, root.game.style
    if len(root.moves) == 1 and effort.seconds is not None and not effort.analyses:
        settings = settings._replace(depth=FORCED_MOVE_DEPTH)
    root = root._replace(moves=[m for m in root.moves if m not in effort.avoid] or root.moves)
    level = None if effort.is_open_ended or effort.analyses else LEVELS.get(settings.level)
    if level:
        depth = min(level.depth, settings.depth or MOST_DEPTH)
        settings, sequel = settings._replace(depth=depth), None
    lines = len(root.moves) if level and level.carelessness else lines_wanted(root, budget)

    found = think(root, evaluation, budget, memory, settings, lines, sequel)

    choice = choice_of(found, style)
    if level:
        return dataclasses.replace(choice, move=drawn(found.lines, level, style, seed).moves[0])
    may_resign = settings.resign and effort.may_resign and not effort.is_open_ended
    if may_resign and found.value < 0 and found.lines[0].is_proven:
        return dataclasses.replace(choice, move=RESIGN)
    return choice


def lines_wanted(root: Root, budget: Budget) -> int:
    """Play needs only the best move, and valuing any other would weaken it."""
    effort = budget.effort
    is_watched = effort.is_open_ended and budget.watcher.on_report is not None
    return effort.lines or (root.game.style.lines if is_watched or effort.analyses else 1)


def think(
    root: Root,
    evaluation: Evaluation,
    budget: Budget,
    memory: Memory,
    settings: Settings,
    lines: int,
    sequel: Sequel | None,
) -> Found:
    """Deepen until the budget is spent or the depth is reached."""
    effort, pace = budget.effort, Pace(budget, root.game.style)
    latest: list[Found] = []

    with memory.lend(root, evaluation, settings.selective, settings.method, effort) as searcher:

        def deepen() -> None:
            for found in searcher.deepen(root, settings.depth or MOST_DEPTH, lines):
                latest[:] = [found]
                if not pace.goes_on(found):
                    return
                if sequel and sequel.is_near(found):
                    for better in sequel.deepen(root.moves, lines, found):
                        latest[:] = [better]
                    return

        def is_over() -> bool:
            if latest:
                nodes = max(latest[0].nodes, searcher.crew.nodes)
                budget.report(lambda: choice_of(latest[0]._replace(nodes=nodes), root.game.style))
            pace.notice(searcher.ceiling)
            return is_due(budget)

        def stop() -> None:
            searcher.crew.stop()
            if sequel:
                sequel.stop()

        supervise(memory.pool, deepen, is_over, stop)
    return latest[0]


def choice_of(found: Found, style: Style) -> Choice:
    candidates = tuple(candidate_of(line, style) for line in found.lines)
    best = candidates[0]
    return Choice(
        best.move, candidates, best.win_rate, best.score, visits=found.nodes, depth=found.depth
    )


def candidate_of(line: Line, style: Style) -> Candidate:
    is_decided = line.is_solved or abs(line.value) >= PROVEN
    edge = np.sign(line.value) if is_decided else math.tanh(line.value / style.even_odds / 2)
    win_rate = float(1 + edge) / 2
    return Candidate(
        line.moves[0],
        line.nodes,
        win_rate,
        line.value / style.unit,
        lower_bound=win_rate,
        line=line.moves,
        exact=is_decided,
    )
