"""The questions of `life_and_death`: proved where the classical reader can, searched otherwise.

The two err in different places. The classical reader is exact inside an eye space and guesses at
escapes, and the evaluator is the other way round. So an unproved classical answer still counts: it
moves the bar that the search must clear.
"""

from typing import NamedTuple

from moyo import Memo
from moyo.games.base import opponent
from moyo.games.go import Board, Certainty, Fate, Outcome, Reading
from moyo.games.go.solving.enclosure import ByPoint
from moyo_helpers.go.guided.arena import Evaluate
from moyo_helpers.go.guided.reading import Contest, stakes_on
from moyo_helpers.go.life.answers import Owl, Stones, outcome_of_move
from moyo_helpers.go.life.frame import frame_of
from moyo_helpers.go.life.reading import is_seki

# Under half, since an evaluator expects less of a side than it gets by playing on in earnest.
BAR = 0.4
_SWAY = {Outcome.WORKS: -0.2, Outcome.FAILS: 0.2}  # of the bar, by the classical estimate


class GuidedOwl(NamedTuple):
    board: Board
    evaluate: Evaluate
    nodes: int  # for the classical reader
    visits: int

    def attack(self, stones: Stones) -> Reading:
        return self.read(stones, opponent(self.board[stones[0]]))

    def defend(self, stones: Stones) -> Reading:
        return self.read(stones, self.board[stones[0]])

    def after(self, move: int, player: int, stones: Stones) -> Outcome:
        """What this move gets its player."""

        def reply(later: Board, left: Stones) -> Reading:
            return self._replace(board=later).read(left, opponent(player))

        return outcome_of_move(self.board, move, player, stones, reply)

    def fate(self, stones: Stones) -> Fate:
        colour, attack = self.board[stones[0]], self.attack(stones)
        if attack.outcome:
            return Fate.of(colour, stones, attack, self.defend(stones))
        seki = is_seki(frame_of(self.board, stones), self.nodes)
        return Fate.of(colour, stones, attack, None, seki=seki)

    def read(self, stones: Stones, first: int) -> Reading:
        guess = self.classical(stones, first)
        if guess.certainty == Certainty.PROVED:
            return guess
        return self.search(stakes_on(self.board, stones), first, guess)

    def classical(self, stones: Stones, first: int) -> Reading:
        owl = Owl(self.board, Memo(), "read", self.nodes)
        return owl.defend(stones) if first == self.board[stones[0]] else owl.attack(stones)

    def search(
        self, stakes: ByPoint, first: int, guess: Reading, is_tight: bool = False
    ) -> Reading:
        contest = Contest(self.board.with_turn(first), self.evaluate, stakes, BAR, is_tight)
        if guess.certainty:
            contest.bar += _SWAY.get(guess.outcome, 0.0)
            contest.suggested = guess.move
        return contest.read(self.visits)
