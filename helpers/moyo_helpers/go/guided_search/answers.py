"""The questions of `life_and_death`: proved where the classical reader can, searched otherwise.

The two err in different places. The classical reader is exact inside an eye space and guesses at
escapes, and the evaluator is the other way round. So an unproved classical answer still counts: it
moves the bar that the search must clear.
"""

from typing import NamedTuple

from moyo import Memo, Move
from moyo.games.base import opponent
from moyo.games.go import PASS, Board, Certainty, Fate, Outcome, Reading
from moyo.games.go.solving.enclosure import ByPoint
from moyo_helpers.go.guided_search.arena import Evaluate
from moyo_helpers.go.guided_search.reading import Contest, stakes_on
from moyo_helpers.go.life_and_death.answers import Owl, Stones, outcome_of_move, playable_line
from moyo_helpers.go.life_and_death.frame import frame_of
from moyo_helpers.go.life_and_death.reading import is_seki, read
from moyo_helpers.go.life_and_death.rules import ATTACKER, DEFENDER

# The share of the stones that counts as success. An evaluator imitates play for the whole board, in
# which an attacker often settles for a chase, so it expects too little of one.
_BARS = {ATTACKER: 0.33, DEFENDER: 0.47}
_SWAY = {Outcome.WORKS: -0.06, Outcome.FAILS: 0.06}  # of the bar, by the classical estimate
_BETTER_THAN_KO = 0.75
_GLANCE = 16  # divides the visits, for choosing among moves that work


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

    def read(self, stones: Stones, first: int, stakes: ByPoint | None = None) -> Reading:
        """`stakes` are a problem's, which may go beyond the group."""
        board, owl = self.board.with_turn(first), Owl(self.board, Memo(), "read", self.nodes)
        side = DEFENDER if first == board[stones[0]] else ATTACKER
        guess = owl.defend(stones) if side == DEFENDER else owl.attack(stones)
        contest = Contest(board, self.evaluate, stakes_on(board, stones), _BARS[side])
        if guess.certainty == Certainty.PROVED:
            return self._more_natural(contest, stones, side, guess)
        contest = contest._replace(suggested=guess.move)
        if stakes is not None:
            contest = contest._replace(stakes=stakes, is_problem=True)
        if not guess.certainty:
            return contest.read(self.visits)
        if not guess.outcome.is_ko:
            return contest._replace(bar=contest.bar + _SWAY[guess.outcome]).read(self.visits)
        # To an evaluator a ko looks like doubt, so only a clear win overrules one.
        found = contest._replace(bar=_BETTER_THAN_KO).read(self.visits)
        return found if found.outcome == Outcome.WORKS else guess

    def _more_natural(self, contest: Contest, stones: Stones, side: int, proof: Reading) -> Reading:
        """The prover stops at any move that works. The evaluator's is better, if it works too."""
        if proof.outcome != Outcome.WORKS or proof.move == Move(PASS):
            return proof
        board = contest.board
        move, frame = contest.read(self.visits // _GLANCE + 1).move, frame_of(board, stones)
        if move is None or move == proof.move or not frame.empty >> move & 1:
            return proof
        other = read(frame, side, self.nodes, move)
        if (other.outcome, other.certainty) != (Outcome.WORKS, Certainty.PROVED):
            return proof
        return other._replace(line=playable_line(board, other.line, board.to_move))
