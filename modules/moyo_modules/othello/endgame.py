"""Perfect play to the end of the game."""

import math
from typing import Annotated

from annotated_types import Interval

from moyo import Budget, InChecks, implements
from moyo.blackboard.implementations import Implementation
from moyo.games.othello import Board, Endgame, Ending
from moyo_helpers.alpha_beta.pace import is_due
from moyo_helpers.othello.endgame.answers import EXACTLY, OUTCOME_ONLY, solve, survey

Empties = Annotated[int, Interval(ge=0, le=24), InChecks(14)]  # up to which every move is solved
Megabytes = Annotated[int, Interval(ge=1, le=65_536)]  # the most that the table takes

_MEGABYTES = 256
_MEGABYTES_A_SECOND = 64  # a table takes time to set up, and a short search fills no more
_TIME_LIMIT = 300  # seconds for a question in play or in the lab; `moyo solve` has no limit


@implements(Endgame, default=True, warm_up=True, time_limit=_TIME_LIMIT)
def exact(board: Board, *, empties: Empties = 16, megabytes: Megabytes = _MEGABYTES) -> Endgame:
    """Proves the final score."""
    return survey(board, EXACTLY, megabytes) if board.empties <= empties else Endgame()


@implements(Endgame, warm_up=True, time_limit=_TIME_LIMIT)
def win_loss_draw(
    board: Board, *, empties: Empties = 18, megabytes: Megabytes = _MEGABYTES
) -> Endgame:
    """Proves only who wins, which is quicker."""
    return survey(board, OUTCOME_ONLY, megabytes) if board.empties <= empties else Endgame()


def _answer(implementation: Implementation, reach: int) -> None:
    @implementation.answers(Endgame.solve)
    def prove(side: int, board: Board, budget: Budget, megabytes: Megabytes = _MEGABYTES) -> Ending:
        # Past the time for a move `spent` shows no more life, which leaves it to the time limit.
        effort, stop = budget.effort, budget.watcher.stop
        return solve(board, reach, megabytes, effort, lambda: budget.spent() and stop.is_set())

    @implementation.answers(Endgame.estimate)
    def hurry(side: int, board: Board, budget: Budget, megabytes: Megabytes = _MEGABYTES) -> Ending:
        useful = min(megabytes, _MEGABYTES_A_SECOND * (budget.effort.seconds or math.inf))
        return solve(board, reach, useful, budget.effort, lambda: is_due(budget))


_answer(exact, EXACTLY)
_answer(win_loss_draw, OUTCOME_ONLY)
