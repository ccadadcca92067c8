"""One move, from start to finish."""

import dataclasses
import math
from collections.abc import Callable
from typing import Annotated, NamedTuple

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


def choose_move(
    root: Root,
    evaluation: Evaluation,
    budget: Budget,
    seed: int,
    memory: Memory,
    settings: Settings,
) -> Choice:
    effort, style = budget.effort, root.game.style
    if len(root.moves) == 1 and effort.seconds is not None and not effort.analyses:
        settings = settings._replace(depth=FORCED_MOVE_DEPTH)
    root = root._replace(moves=[m for m in root.moves if m not in effort.avoid] or root.moves)
    level = None if effort.is_open_ended else LEVELS.get(settings.level)
    if level:
        settings = settings._replace(depth=min(level.depth, settings.depth or MOST_DEPTH))
    lines = len(root.moves) if level and level.carelessness else lines_wanted(root, budget)

    found = think(root, evaluation, budget, memory, settings, lines)

    choice = choice_of(found, root)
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
    lines: int = 1,
    is_enough: Callable[[Found], bool] = lambda found: False,
) -> Found:
    """Deepen until the budget is spent, the depth is reached, or what is found `is_enough`."""
    effort, pace = budget.effort, Pace(budget, root.game.style)
    fixed = effort.visits if effort.is_fixed else None
    latest: list[Found] = []

    with memory.lend(root, evaluation, settings.selective, settings.method, fixed) as searcher:
        searcher.begin(root, effort.visits, effort.threads, memory.pool)

        def deepen() -> Found:
            for found in searcher.deepen(root, settings.depth or MOST_DEPTH, lines):
                latest[:] = [found]
                if not pace.goes_on(found) or is_enough(found):
                    break
            return found

        def is_over() -> bool:
            if latest:
                budget.report(
                    lambda: choice_of(latest[0]._replace(nodes=searcher.crew.nodes), root)
                )
            return is_due(budget)

        return supervise(memory.pool, deepen, is_over, searcher.crew.stop)


def choice_of(found: Found, root: Root) -> Choice:
    candidates = tuple(candidate_of(line, root.game.style) for line in found.lines)
    best = candidates[0]
    return Choice(
        best.move, candidates, best.win_rate, best.score, visits=found.nodes, depth=found.depth
    )


def candidate_of(line: Line, style: Style) -> Candidate:
    is_decided = abs(line.value) >= PROVEN
    odds = line.value / style.even_odds
    win_rate = float(line.value > 0) if is_decided else (1 + math.tanh(odds / 2)) / 2
    return Candidate(
        line.moves[0],
        line.nodes,
        win_rate,
        line.value / style.unit,
        lower_bound=win_rate,
        line=line.moves,
        exact=is_decided,
    )
