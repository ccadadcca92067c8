"""From searches to a verdict: success, failure, or a ko and who needs the first threat."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from moyo.blackboard.choice import Candidate
from moyo.errors import MoyoError
from moyo.games.base import Move, opponent
from moyo.games.go.board import Board
from moyo.games.go.points import AROUND, POINTS
from moyo.games.go.solving.enclosure import ByPoint
from moyo.games.go.types.tactics import Certainty, Reading
from moyo_helpers.go.guided_search.arena import Evaluate, arena_for
from moyo_helpers.go.guided_search.search import FightSearch
from moyo_helpers.go.life_and_death.answers import playable_line
from moyo_helpers.go.tactics.ko import fight
from moyo_helpers.go.tactics.reader import Terms, Verdict

# These are shares of the stakes.
EVEN = 0.5
CLEAR = 0.45  # this far from even, a search stops early
DOUBT = 0.05  # this near the bar, the verdict is unknown
KO_SWING = 0.2  # by which ko threats must change the result, for the fight to count as a ko
AS_GOOD = 0.02  # the most that a suggested move may lose against the best

FIRST_LOOK = 8  # divides the visits; they then double until the result is clear
KO_SHARE = 0.02  # of the visits: a side that faces a ko less often has no use for threats
TRIED = 0.05  # of the best move's visits, for a suggested move's value to be believed
LONGEST_LINE = 12
IN_THE_FIGHT = 0.5  # the focus of a point that a line may jump to


def read_fight(
    board: Board,
    evaluate: Evaluate,
    stones: Collection[int],
    first: int,
    visits: int,
    bar: float = EVEN,
) -> Reading:
    """Can the side `first`, moving first, keep its own of these stones and take the others?

    It succeeds if it can expect more than `bar` of the stakes. Where both sides have stones at
    stake, each side's count for half, so that a seki is worth 0.5.
    """
    return Contest(board.with_turn(first), evaluate, stakes_on(board, stones), bar).read(visits)


def stakes_on(board: Board, stones: Collection[int]) -> ByPoint:
    if not stones or not set(stones) <= board.pieces().keys():
        raise MoyoError("a fight is over one or more stones on the board")
    colours, stakes = [board[stone] for stone in stones], np.zeros(POINTS)
    stakes[list(stones)] = [1 / colours.count(colour) for colour in colours]
    return stakes


@dataclass
class Contest:
    """The searches behind one verdict, for the side to move."""

    board: Board
    evaluate: Evaluate
    stakes: ByPoint
    bar: float = EVEN
    is_tight: bool = False  # see `focus_on`
    suggested: int | None = None  # another reader's move, which is kept if it proves as good
    shares: list[float] = field(default_factory=list, init=False)  # what each search expects

    def read(self, visits: int) -> Reading:
        """`visits` is the most for one search. A ko takes two or three."""
        self._arena = arena_for(self.board, self.evaluate)
        reading = fight(self._search, Terms(self.board.to_move, visits))
        is_close = all(abs(share - self.bar) < DOUBT for share in self.shares)
        return reading._replace(certainty=Certainty.UNKNOWN) if is_close else reading

    def _search(self, terms: Terms) -> Verdict:
        search = FightSearch(
            self._arena, self.stakes, terms.nodes, terms.ko_master, terms.threats, self.is_tight
        )
        candidates = _until_clear(search, terms.nodes)
        self.shares.append(share := candidates[0].win_rate)
        # Two searches that fall just either side of the bar do not make a ko.
        wins = (share if abs(share - self.shares[0]) > KO_SWING else self.shares[0]) > self.bar
        needs_ko = search.ko_share(opponent(terms.first) if wins else terms.first) > KO_SHARE
        moves = _telling(self._chosen(candidates).line, search.focus)
        line = playable_line(self.board, moves, terms.first) or moves[:1]
        return Verdict(wins, True, False, needs_ko, search.visits, line, share - self.bar)

    def _chosen(self, candidates: list[Candidate]) -> Candidate:
        best = candidates[0]
        for each in candidates:
            is_as_good = (
                each.win_rate > best.win_rate - AS_GOOD and each.visits > TRIED * best.visits
            )
            if each.move == self.suggested and is_as_good:
                return each
        return best


def _telling(line: tuple[int, ...], focus: ByPoint) -> tuple[Move, ...]:
    """A line, up to where the loser has nothing left to try and wanders off."""
    kept = [Move(line[0])]
    for move in line[1:LONGEST_LINE]:
        if focus[move] < IN_THE_FIGHT and move - kept[-1] not in AROUND:
            break
        kept.append(Move(move))
    return tuple(kept)


def _until_clear(search: FightSearch, visits: int) -> list[Candidate]:
    goal = visits // FIRST_LOOK + 1
    while True:
        candidates = search.run(goal).candidates()
        if goal >= visits or abs(candidates[0].win_rate - EVEN) > CLEAR:
            return candidates
        goal = min(2 * goal, visits)
