"""From searches to a verdict: success, failure, or a ko and who needs the first threat."""

from collections.abc import Collection

import numpy as np

from moyo.blackboard.choice import Candidate
from moyo.games.base import Move, opponent
from moyo.games.go.board import Board
from moyo.games.go.points import POINTS
from moyo.games.go.solving.enclosure import ByPoint
from moyo.games.go.types.tactics import Certainty, Reading
from moyo_helpers.go.guided.arena import Evaluate, arena_for
from moyo_helpers.go.guided.search import FightSearch
from moyo_helpers.go.reading.ko import fight
from moyo_helpers.go.reading.reader import Terms, Verdict

EVEN = 0.5
P = dict(clear=0.43, first=8, ko_share=0.05, doubt=0.1, ko_swing=0.2)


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
    colours, stakes = [board[stone] for stone in stones], np.zeros(POINTS)
    stakes[list(stones)] = [1 / colours.count(colour) for colour in colours]
    return Contest(board.with_turn(first), evaluate, stakes, bar).read(visits)


class Contest:
    """The searches behind one verdict, for the side to move."""

    def __init__(self, board: Board, evaluate: Evaluate, stakes: ByPoint, bar: float) -> None:
        self.board, self.stakes, self.bar = board, stakes, bar
        self.arena = arena_for(board, evaluate)
        self.searches: list[FightSearch] = []
        self.shares: list[float] = []  # of the stakes, that each expects the mover to get

    def read(self, visits: int) -> Reading:
        reading = fight(self._search, Terms(self.board.to_move, visits))
        is_close = all(abs(share - self.bar) < P["doubt"] for share in self.shares)
        return reading._replace(certainty=Certainty.UNKNOWN) if is_close else reading

    def _search(self, terms: Terms) -> Verdict:
        search = FightSearch(self.arena, self.stakes, terms.nodes, terms.ko_master, terms.threats)
        best = self._until_clear(search, terms.nodes)
        self.searches.append(search)
        self.shares.append(share := best.win_rate)
        # Two searches that fall just either side of the bar do not make a ko.
        wins = (share if abs(share - self.shares[0]) > P["ko_swing"] else self.shares[0]) > self.bar
        loser = opponent(terms.first) if wins else terms.first
        needs_ko = search.ko_share(loser) > P["ko_share"]
        line = _playable(self.board, best.line)
        return Verdict(wins, True, False, needs_ko, search.visits, line, share - self.bar)

    def _until_clear(self, search: FightSearch, visits: int) -> Candidate:
        goal = max(visits // P["first"], 2)
        while True:
            best = search.run(goal).candidates()[0]
            if goal >= visits or abs(best.win_rate - EVEN) > P["clear"]:
                return best
            goal = min(2 * goal, visits)


def _playable(board: Board, line: tuple[int, ...]) -> tuple[Move, ...]:
    """The line, up to where a later move needs a ko threat."""
    for length, move in enumerate(line):
        if not board.is_playable(move):
            return tuple(map(Move, line[: max(length, 1)]))
        board = board.play(move)
    return tuple(map(Move, line))
