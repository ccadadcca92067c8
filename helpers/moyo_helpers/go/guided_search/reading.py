"""From a search to a verdict: success, failure, or a ko and who needs the first threat."""

from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from moyo.errors import MoyoError
from moyo.games.base import Move
from moyo.games.go.board import Board
from moyo.games.go.points import AROUND, POINTS
from moyo.games.go.readings import Certainty, Outcome, Reading
from moyo.games.go.solving.enclosure import ByPoint
from moyo_helpers.go.guided_search.arena import Evaluate, arena_for
from moyo_helpers.go.guided_search.search import MOST_VISITS, FightSearch, Try
from moyo_helpers.go.life_and_death.answers import playable_line

# These are shares of the stakes.
EVEN = 0.5
BEYOND_DOUBT = 0.46  # this far from even, a search stops early
CONVINCING = 0.75  # it may also stop at this, for a move that has no rival
DOUBT = 0.05  # this near the bar, the verdict is unknown
KO = 0.4  # that threats must win, for the fight to count as a ko

LOOKS = (16, 8, 4, 2, 1)  # divide the visits
LEAST_LOOK = 4  # before this one, only a win beyond doubt stops the search
UNRIVALLED = 0.85  # a move's part of the visits
AS_GOOD, RIVAL = 0.12, 0.25  # of a suggested move: the merit that it may lack, and the effort
LONGEST_LINE = 12
IN_THE_FIGHT = 0.5  # the focus of a point that a line may jump to


def stakes_on(board: Board, stones: Collection[int]) -> ByPoint:
    """Where both sides have stones at stake, each side's count for half, so a seki is worth 0.5."""
    if not stones or not set(stones) <= board.pieces().keys():
        raise MoyoError("a fight is over one or more stones on the board")
    colours, stakes = [board[stone] for stone in stones], np.zeros(POINTS)
    stakes[list(stones)] = [1 / colours.count(colour) for colour in colours]
    return stakes


class Contest(NamedTuple):
    """Can the side to move keep its own stones that are at stake, and take the others?"""

    board: Board
    evaluate: Evaluate
    stakes: ByPoint
    bar: float = EVEN  # the share of the stakes that counts as success
    is_problem: bool = False  # it is known to have a solution, and to keep close to the stones
    suggested: int | None = None  # another reader's move, which is kept if it proves as good

    def read(self, visits: int) -> Reading:
        """`visits` are those of a full board. A smaller arena gets more, for the same time."""
        search = self._searched(visits)
        best = self._chosen(search.tries())
        if abs(best.by_threats) > KO:
            outcome = Outcome.BAD_KO if best.by_threats > 0 else Outcome.GOOD_KO
        else:
            outcome = Outcome.WORKS if best.share > self.bar else Outcome.FAILS
        is_close = not outcome.is_ko and abs(best.share - self.bar) < DOUBT
        moves = _telling(search.line(best.move), search.focus)
        return Reading(
            outcome,
            moves[0] if outcome else None,
            playable_line(self.board, moves, self.board.to_move) or moves[:1],
            search.visits,
            Certainty.UNKNOWN if is_close else Certainty.ESTIMATED,
        )

    def _searched(self, visits: int) -> FightSearch:
        # A problem has no idle stones: the furthest may be there to break a ladder.
        stones = self.board.pieces() if self.is_problem else np.flatnonzero(self.stakes).tolist()
        arena = arena_for(self.board, self.evaluate, stones)
        visits = min(arena.affords(visits), MOST_VISITS)
        search = FightSearch(arena, self.stakes, visits, self.is_problem)
        if self.suggested is not None:
            search.suggest(self.suggested)
        for look in LOOKS:
            if self._is_clear(search.run(visits // look).tries()[0], look <= LEAST_LOOK):
                break
        return search

    def _is_clear(self, best: Try, has_looked_well: bool) -> bool:
        if abs(best.by_threats) >= KO / 2:
            return False
        is_won = best.effort > UNRIVALLED and best.share > max(CONVINCING, self.bar + 2 * DOUBT)
        is_lost = best.share < EVEN - BEYOND_DOUBT and not self.is_problem
        return best.share > EVEN + BEYOND_DOUBT or (has_looked_well and (is_won or is_lost))

    def _chosen(self, tries: list[Try]) -> Try:
        best = tries[0]
        for each in tries:
            is_as_good = each.merit > best.merit - AS_GOOD and each.effort > RIVAL * best.effort
            if each.move == self.suggested and is_as_good:
                return each
        return best


def _telling(line: Iterable[int], focus: ByPoint) -> tuple[Move, ...]:
    """A line, up to where the loser has nothing left to try and wanders off."""
    kept: list[Move] = []
    for move in islice(line, LONGEST_LINE):
        if kept and focus[move] < IN_THE_FIGHT and move - kept[-1] not in AROUND:
            break
        kept.append(Move(move))
    return tuple(kept)
