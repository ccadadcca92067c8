"""When a search ends: at its limit or, on a clock, when more time is unlikely to pay."""

import math
from collections.abc import Callable
from concurrent.futures import Executor, wait
from typing import TypeVar

from moyo.blackboard.effort import Budget
from moyo_helpers.alpha_beta.game import Style
from moyo_helpers.alpha_beta.searcher import Found

T = TypeVar("T")

TICK = 0.002  # seconds between looks at the budget
WINDING_UP = 0.004  # seconds from deciding to stop to having an answer ...
WINDING_UP_SHARE = 0.01  # ... and this share of the time, for a busy machine
STEADY_DEPTH = 4  # values of shallower searches swing for no reason
SHARP_SWING = 0.5  # in `even_odds`: a change in value that buys all the time there is
NEW_MOVE = 0.3  # the share of that time that a change of mind buys
FADING = 0.5  # of the unrest, with each depth
HOPELESS = 0.6  # past this share of its time, a search would not finish another depth's first move
OVERRUN = 1.5  # on a clock, a depth that has begun may go on to this many times the move's time


def is_due(budget: Budget, nodes: int = 0) -> bool:
    """Whether a search must stop now to answer in time."""
    margin = WINDING_UP + WINDING_UP_SHARE * (budget.effort.seconds or 0.0)
    return budget.spent(nodes) or budget.seconds_left <= margin


def supervise(
    pool: Executor, work: Callable[[], T], is_over: Callable[[], bool], stop: Callable[[], None]
) -> T:
    """Kernels read no clock. So one thread works, and this one tells it when to stop."""
    future = pool.submit(work)
    try:
        while not wait([future], TICK).done:
            if is_over():
                stop()
    finally:
        while not future.done():  # this thread has been interrupted
            stop()
            wait([future], TICK)
    return future.result()


class Pace:
    """Spends a clock: less on a quiet move, and more after a swing in value or a change of mind."""

    def __init__(self, budget: Budget, style: Style) -> None:
        self._budget, self._swing = budget, SHARP_SWING * style.even_odds
        self._earlier: list[Found] = []
        self._unrest = 0.0

    def goes_on(self, found: Found) -> bool:
        """Whether to begin another depth after this one."""
        budget, effort = self._budget, self._budget.effort
        if effort.longest is None or effort.seconds is None:  # time that is saved would be lost
            return not is_due(budget)
        self._unrest *= FADING
        if found.depth > STEADY_DEPTH and len(self._earlier) > 1:
            # Values go up and down with who moves last, so only a change from both is a swing.
            change = min(abs(found.value - earlier.value) for earlier in self._earlier[-2:])
            has_new_move = found.move != self._earlier[-1].move
            self._unrest += (change / self._swing) ** 2 + NEW_MOVE * has_new_move
        self._earlier.append(found)
        seconds = effort.seconds + min(self._unrest, 1.0) * (effort.longest - effort.seconds)
        budget.allow(OVERRUN * seconds)
        return budget.elapsed < HOPELESS * seconds and not is_due(budget)

    def notice(self, ceiling: int) -> None:
        """A move that has just been refuted must not be played for want of time to replace it."""
        recent = [found.value for found in self._earlier[STEADY_DEPTH:][-2:]]
        if recent and ceiling <= min(recent) - self._swing:
            self._budget.allow(math.inf)
